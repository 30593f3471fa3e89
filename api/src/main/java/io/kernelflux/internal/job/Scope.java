package io.kernelflux.internal.job;

import io.kernelflux.Device;
import io.kernelflux.DeviceScope;
import io.kernelflux.Job;
import io.kernelflux.internal.memory.Account;
import io.kernelflux.internal.threads.Mailbox;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.FluxSink;
import reactor.core.publisher.Mono;

/**
 * Turns plans into publishers, and owns the buffers that they allocate. Its methods are
 * thread-safe.
 */
public final class Scope implements DeviceScope {
  /** What it holds of the device's memory. Null for the device itself. */
  final @Nullable Account account;

  // Kept by Buffers.
  final Set<BufferState> buffers = new LinkedHashSet<>();
  boolean ended;

  private final Device device;
  private final Jobs jobs;

  public Scope(Device device, Jobs jobs, @Nullable Account account) {
    this.device = device;
    this.jobs = jobs;
    this.account = account;
  }

  @Override
  public Device device() {
    return device;
  }

  @Override
  public <T> Mono<T> submit(Function<? super Job, ? extends Supplier<? extends T>> plan) {
    return new Operation<>(run(plan, false), run(plan, true));
  }

  @Override
  public <T> Flux<T> submitWithProgress(
      BiFunction<? super Job, Consumer<T>, ? extends Supplier<? extends T>> plan) {
    return Flux.defer(
        () -> {
          // An operator such as next() cancels after it has the result, and keeps its buffers.
          AtomicReference<T> result = new AtomicReference<>();
          AtomicBoolean received = new AtomicBoolean();
          Consumer<FluxSink<T>> run =
              sink ->
                  jobs.run(
                      this,
                      job -> plan.apply(job, sink::next),
                      Mailbox.of(sink, result::set),
                      cancel -> sink.onCancel(() -> runUnless(received, cancel)),
                      false);
          return Flux.create(run, FluxSink.OverflowStrategy.LATEST)
              .doOnNext(value -> received.set(value == result.get()));
        });
  }

  private <T> Mono<T> run(
      Function<? super Job, ? extends Supplier<? extends T>> plan, boolean blocks) {
    // Reactor calls onCancel only if the subscriber did not get the result.
    return Mono.create(
        sink ->
            jobs.run(this, plan, Mailbox.of(sink), cancel -> sink.onCancel(cancel::run), blocks));
  }

  private static void runUnless(AtomicBoolean condition, Runnable action) {
    if (!condition.get()) {
      action.run();
    }
  }
}
