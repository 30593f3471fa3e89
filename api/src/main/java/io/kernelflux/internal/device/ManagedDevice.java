package io.kernelflux.internal.device;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceOptions;
import io.kernelflux.DeviceScope;
import io.kernelflux.DeviceStatistics;
import io.kernelflux.DeviceValue;
import io.kernelflux.Job;
import io.kernelflux.MemoryUsage;
import io.kernelflux.internal.job.Admission;
import io.kernelflux.internal.job.Buffers;
import io.kernelflux.internal.job.Jobs;
import io.kernelflux.internal.job.Replays;
import io.kernelflux.internal.job.Scope;
import io.kernelflux.internal.lease.Leasing;
import io.kernelflux.internal.lease.Section;
import io.kernelflux.internal.memory.Account;
import io.kernelflux.internal.memory.DeviceMemory;
import io.kernelflux.internal.memory.Reclaimer;
import io.kernelflux.internal.meter.Meters;
import io.kernelflux.internal.meter.Span;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.stream.Programs;
import io.kernelflux.internal.stream.Streams;
import io.kernelflux.internal.threads.Callback;
import io.kernelflux.internal.threads.DeviceScheduler;
import io.kernelflux.internal.threads.DeviceThread;
import io.kernelflux.internal.threads.Origin;
import io.kernelflux.internal.threads.Standstill;
import io.kernelflux.internal.threads.Workers;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.reactivestreams.Publisher;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.util.context.ContextView;

/**
 * The one implementation of {@link Device}, over any driver. Thread-safe.
 *
 * <p>Scopes and sections are made at once, and wait for what they need afterwards. So nothing can
 * be granted after a cancel without an owner that will give it back.
 */
public final class ManagedDevice implements Device {
  private final Meters meters = new Meters();
  private final Streams streams;
  private final Scheduler scheduler;
  private final Workers workers;
  private final Admission admission;
  private final Leasing leasing;
  private final DeviceMemory memory;
  private final Programs programs;
  private final Buffers buffers;
  private final Jobs jobs;
  private final DeviceScope outermost;
  private final Shutdown shutdown;

  public ManagedDevice(Driver driver, DeviceOptions options) {
    String id = driver.info().id();
    DeviceThread thread = new DeviceThread("kernelflux-" + id, driver.isFreeThreaded());
    scheduler = new DeviceScheduler(thread);
    workers = new Workers(thread.getName() + "-worker", driver::bindThread, thread);
    streams = new Streams(driver, workers, meters, thread::fenceReached);
    admission = new Admission(id, thread);

    // Timers and the garbage collector may report after the thread has ended, and are then ignored.
    Executor whileOpen = thread::offer;
    Standstill standstill = new Standstill(options.standstillLimit(), whileOpen, this::isAtWork);
    Reclaimer reclaimer = new Reclaimer(whileOpen);
    Replays replays = new Replays();
    leasing = new Leasing(whileOpen, standstill, meters);
    memory =
        new DeviceMemory(
            driver, options, whileOpen, workers, standstill, reclaimer, meters, replays::forget);
    programs = new Programs(streams, replays::clear);
    buffers = new Buffers(admission, leasing, memory, reclaimer);
    jobs =
        new Jobs(admission, thread, buffers, leasing, programs, memory, streams, replays, meters);
    outermost = new Scope(this, jobs, null);
    shutdown = new Shutdown(driver, thread, workers, options.closeLimit(), jobs::running);

    thread.execute(driver::bindThread);
    thread.start(streams);
  }

  /** Gives each span to the listener until disposed. It runs on the device thread: be brief. */
  public Disposable trace(Consumer<Span> listener) {
    meters.listeners.add(listener);
    return () -> meters.listeners.remove(listener);
  }

  @Override
  public Device device() {
    return this;
  }

  @Override
  public DeviceInfo info() {
    return memory.info();
  }

  @Override
  public Scheduler scheduler() {
    return scheduler;
  }

  @Override
  public MemoryUsage memory() {
    return memory.usage();
  }

  @Override
  public DeviceStatistics statistics() {
    return meters;
  }

  @Override
  public <T> Mono<T> submit(Function<? super Job, ? extends Supplier<? extends T>> plan) {
    return outermost.submit(plan);
  }

  @Override
  public <T> Flux<T> submitWithProgress(
      BiFunction<? super Job, Consumer<T>, ? extends Supplier<? extends T>> plan) {
    return outermost.submitWithProgress(plan);
  }

  @Override
  public <T> Flux<T> usingMany(
      long peakBytes, Function<? super DeviceScope, ? extends Publisher<? extends T>> body) {
    return Flux.usingWhen(
        Mono.deferContextual(context -> Mono.just(new InnerScope(context, peakBytes))),
        inner -> inner.run(body),
        InnerScope::close);
  }

  @Override
  public <T> Flux<T> exclusivelyMany(Collection<? extends DeviceValue> values, Publisher<T> body) {
    List<DeviceBuffer<?>> named =
        values.stream().<DeviceBuffer<?>>flatMap(value -> value.buffers().stream()).toList();
    return Flux.usingWhen(
        Mono.deferContextual(context -> Mono.just(leasing.newSection(context))),
        section -> section.enclose(begin(section, named), body),
        section -> admission.closing(origin -> leasing.end(section)));
  }

  @Override
  public Mono<Void> close() {
    return admission.closing(
        origin -> {
          if (admission.close()) {
            shutdown.begin(endAllWork(), this::giveBackAll);
          }
          return shutdown.closedInTime();
        });
  }

  @Override
  public String toString() {
    return "device \"" + info().id() + "\"";
  }

  /** Whether a job, a worker, or a user's code that holds something of this device is busy. */
  private boolean isAtWork() {
    return streams.haveWorked()
        || workers.areBusy()
        || Callback.isAnyWorking(
            context -> leasing.isInSection(context) || memory.accountOf(context) != null);
  }

  private CompletableFuture<Void> endAllWork() {
    CompletableFuture<Void> stopped = jobs.stopAll();
    memory.refuseAll(admission.closedError());
    leasing.interruptSections(admission::closedError);
    return CompletableFuture.allOf(stopped, buffers.closeAll());
  }

  private CompletableFuture<Void> giveBackAll() {
    return memory
        .giveBackAll()
        .thenCompose(freed -> programs.trimTo(0))
        .thenCompose(unloaded -> workers.releaseAll(streams.logMemory(), Memory::free));
  }

  private Mono<Void> begin(Section section, List<DeviceBuffer<?>> named) {
    return admission.perform(
        origin -> {
          admission.requirePlaceBeside(leasing.sections(), "exclusive sections");
          return leasing.begin(section, origin, named.stream().map(buffers::resourceOf).toList());
        });
  }

  /** One subscription to {@code using}. */
  private final class InnerScope {
    private final boolean reserves;
    private final Account account;
    private final Scope scope;

    InnerScope(ContextView context, long peakBytes) {
      reserves = peakBytes > 0;
      account = memory.newAccount(context, peakBytes);
      scope = new Scope(ManagedDevice.this, jobs, account);
    }

    <T> Flux<T> run(Function<? super DeviceScope, ? extends Publisher<? extends T>> body) {
      return (reserves ? admission.perform(this::reserve) : Mono.empty())
          .thenMany(Callback.around(Flux.<T>defer(() -> Flux.from(body.apply(scope)))))
          .contextWrite(context -> memory.enter(account, context));
    }

    Mono<Void> close() {
      return admission.closing(
          origin -> buffers.close(scope, origin).thenRun(() -> memory.end(account)));
    }

    private CompletableFuture<Void> reserve(Origin origin) {
      admission.requirePlaceBeside(memory.reservations(), "reserving scopes");
      return memory.reserve(account, origin, Section.of(origin.context()) != null);
    }
  }
}
