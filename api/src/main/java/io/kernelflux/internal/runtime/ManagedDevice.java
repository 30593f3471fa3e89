package io.kernelflux.internal.runtime;

import io.kernelflux.Device;
import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceOptions;
import io.kernelflux.DeviceScope;
import io.kernelflux.MemoryUsage;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.threads.DeviceScheduler;
import java.util.function.Function;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;

/** The one implementation of {@link Device}, over any driver. Thread-safe. */
public final class ManagedDevice extends JobScope implements Device {
  private final Scheduler scheduler;

  public ManagedDevice(Driver driver, DeviceOptions options) {
    this(new Engine(driver, options));
  }

  private ManagedDevice(Engine engine) {
    super(engine, engine.outermost);
    this.scheduler = new DeviceScheduler(engine.thread);
  }

  @Override
  Device device() {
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
        engine.budget.used(), engine.budget.peak(), engine.allocator.pooledBytes());
  }

  // A scope is made without waiting, so no resource can arrive after a cancel and be lost.
  @Override
  public <T> Mono<T> using(Function<? super DeviceScope, ? extends Mono<? extends T>> body) {
    return Mono.usingWhen(Mono.fromSupplier(InnerScope::new), body, InnerScope::close);
  }

  @Override
  public <T> Flux<T> usingMany(
      Function<? super DeviceScope, ? extends Publisher<? extends T>> body) {
    return Flux.usingWhen(Mono.fromSupplier(InnerScope::new), body, InnerScope::close);
  }

  @Override
  public Mono<Void> close() {
    return engine.closing(engine::shutDown);
  }

  @Override
  public String toString() {
    return "device \"" + info().id() + "\"";
  }

  private final class InnerScope extends JobScope {
    InnerScope() {
      super(ManagedDevice.this.engine, new Scope(ManagedDevice.this.scope));
    }

    @Override
    Device device() {
      return ManagedDevice.this;
    }

    Mono<Void> close() {
      return engine.closing(() -> engine.close(scope));
    }
  }
}
