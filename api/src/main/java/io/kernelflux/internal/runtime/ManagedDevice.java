package io.kernelflux.internal.runtime;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceOptions;
import io.kernelflux.DeviceScope;
import io.kernelflux.DeviceStatistics;
import io.kernelflux.DeviceValue;
import io.kernelflux.MemoryUsage;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.threads.Callback;
import io.kernelflux.internal.threads.DeviceScheduler;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.reactivestreams.Publisher;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.util.context.Context;

/**
 * The one implementation of {@link Device}, over any driver. Thread-safe.
 *
 * <p>Scopes, reservations and sections are made at once and wait for what they need afterwards. So
 * nothing can be granted after a cancel without an owner that will give it back.
 */
public final class ManagedDevice extends JobScope implements Device {
  private final Scheduler scheduler;

  public ManagedDevice(Driver driver, DeviceOptions options) {
    this(new Engine(driver, options));
  }

  private ManagedDevice(Engine engine) {
    super(engine, engine.outermost);
    this.scheduler = new DeviceScheduler(engine.thread);
  }

  /** Gives each span to the listener until disposed. It runs on the device thread: be brief. */
  public Disposable trace(Consumer<Span> listener) {
    engine.meters.listeners.add(listener);
    return () -> engine.meters.listeners.remove(listener);
  }

  @Override
  public Device device() {
    return this;
  }

  @Override
  public DeviceInfo info() {
    return engine.info;
  }

  @Override
  public Scheduler scheduler() {
    return scheduler;
  }

  @Override
  public MemoryUsage memory() {
    return new MemoryUsage(
        engine.budget.used(),
        engine.budget.peak(),
        engine.allocator.pooledBytes(),
        engine.constants.bytes());
  }

  @Override
  public DeviceStatistics statistics() {
    return engine.meters;
  }

  @Override
  public <T> Flux<T> usingMany(
      long peakBytes, Function<? super DeviceScope, ? extends Publisher<? extends T>> body) {
    return Flux.usingWhen(
        newScope(peakBytes),
        inner ->
            inner
                .begin()
                .thenMany(Callback.around(Flux.<T>defer(() -> Flux.from(body.apply(inner)))))
                .contextWrite(inner::enter),
        InnerScope::close);
  }

  @Override
  public <T> Mono<T> using(
      long peakBytes, Function<? super DeviceScope, ? extends Mono<? extends T>> body) {
    return Mono.usingWhen(
        newScope(peakBytes),
        inner ->
            inner
                .begin()
                .then(Callback.around(Mono.<T>defer(() -> body.apply(inner))))
                .contextWrite(inner::enter),
        InnerScope::close);
  }

  @Override
  public <T> Flux<T> exclusivelyMany(Collection<? extends DeviceValue> values, Publisher<T> body) {
    List<DeviceBuffer<?>> named =
        values.stream().<DeviceBuffer<?>>flatMap(value -> value.buffers().stream()).toList();
    return Flux.deferContextual(
        context -> {
          List<Buffer<?>> own =
              named.stream().<Buffer<?>>map(each -> Buffer.of(engine, each)).toList();
          return Flux.usingWhen(
              Mono.just(new Section(engine, Nesting.of(context), own)),
              section ->
                  engine
                      .perform(nesting -> section.begin())
                      .thenMany(
                          Callback.around(body).contextWrite(Context.of(Section.class, section)))
                      .as(section::untilInterrupted),
              section -> engine.closing(nesting -> section.end()));
        });
  }

  @Override
  public Mono<Void> close() {
    return engine.closing(nesting -> engine.shutDown());
  }

  @Override
  public String toString() {
    return "device \"" + info().id() + "\"";
  }

  private Mono<InnerScope> newScope(long peakBytes) {
    return Mono.deferContextual(
        context -> Mono.just(new InnerScope(Nesting.of(context), peakBytes)));
  }

  private final class InnerScope extends JobScope {
    private final Reservation reservation;
    private final boolean reserves;

    InnerScope(Nesting nesting, long peakBytes) {
      super(
          ManagedDevice.this.engine,
          new Scope(
              ManagedDevice.this.scope,
              nesting.scopeOn(ManagedDevice.this.engine),
              peakBytes == 0));
      if (peakBytes < 0) {
        throw new IllegalArgumentException("A scope cannot reserve " + peakBytes + " bytes.");
      }
      this.reservation = new Reservation(engine, nesting, scope, peakBytes);
      this.reserves = peakBytes > 0;
    }

    @Override
    public Device device() {
      return ManagedDevice.this;
    }

    Mono<Void> begin() {
      return reserves ? engine.perform(nesting -> reservation.begin()) : Mono.empty();
    }

    Context enter(Context context) {
      return context.put(Reservation.class, reservation);
    }

    Mono<Void> close() {
      return engine.closing(nesting -> engine.close(scope, nesting).thenRun(reservation::end));
    }
  }
}
