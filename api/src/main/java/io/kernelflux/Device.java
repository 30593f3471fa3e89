package io.kernelflux;

import java.util.Collection;
import java.util.function.Function;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;

/**
 * An open device, and the outermost {@link DeviceScope}. Safe to use from any thread.
 *
 * <p>Prefer {@link #using} for buffers. One that is allocated on the device itself is the caller's
 * to close. Any buffer that becomes unreachable is freed after garbage collection, which the device
 * asks for before it fails an allocation.
 */
public interface Device extends DeviceScope {
  DeviceInfo info();

  /**
   * The device's own thread, which submits its work and has the driver's context current. Tasks on
   * it must not block. It ends with the device; disposing it does nothing.
   */
  Scheduler scheduler();

  /** The device's memory at this moment. */
  MemoryUsage memory();

  /** Counters that keep up with the device. */
  DeviceStatistics statistics();

  /**
   * Runs one kernel, as a {@link Job} of one step.
   *
   * <p><strong>Leases:</strong> shared on what it reads, and exclusive on what it writes.
   * <strong>Cancellation:</strong> it runs whole, or not at all.
   */
  default Mono<Void> launch(Launch launch) {
    return execute(job -> job.launch(launch));
  }

  /**
   * Runs a recording's launches, as a {@link Job} of one step.
   *
   * <p><strong>Leases:</strong> shared on what it reads, and exclusive on what it writes.
   * <strong>Cancellation:</strong> it runs whole, or not at all.
   */
  default Mono<Void> replay(Recording recording) {
    return execute(job -> job.replay(recording));
  }

  /**
   * Runs a loop, as a {@link Job} of one step, and emits how many iterations ran.
   *
   * <p><strong>Leases:</strong> shared on what it reads, and exclusive on what it writes.
   * <strong>Cancellation:</strong> stops between iterations, and runs the epilogue.
   */
  default Mono<Integer> run(Loop loop) {
    return submit(job -> job.loop(loop));
  }

  /** A scope that reserves nothing; see {@link #using(long, Function)}. */
  default <T> Mono<T> using(Function<? super DeviceScope, ? extends Mono<? extends T>> body) {
    return using(0, body);
  }

  /**
   * Runs {@code body} with a scope whose buffers are freed however the body ends.
   *
   * <p><strong>Memory:</strong> it first waits until {@code peakBytes} can be set aside, so a
   * {@code Flux} of such scopes is held back rather than failed by a full device. Jobs inside take
   * from that. Beyond it they wait for other scopes, and fail if that would deadlock.
   *
   * <p><strong>Cancellation:</strong> the buffers are freed once the device has finished with them,
   * also one whose allocation was still pending.
   */
  default <T> Mono<T> using(
      long peakBytes, Function<? super DeviceScope, ? extends Mono<? extends T>> body) {
    return this.<T>usingMany(peakBytes, body).singleOrEmpty();
  }

  /**
   * Like {@link #using(long, Function)}, for a body that works on one value, which a job of the
   * scope {@linkplain #create creates}.
   */
  default <V, T> Mono<T> using(
      long peakBytes,
      Function<? super Job, ? extends V> value,
      Function<? super V, ? extends Mono<? extends T>> body) {
    return using(peakBytes, scope -> scope.<V>create(value).flatMap(body));
  }

  /** Like {@link #using(long, Function, Function)}, for a body of many values. */
  default <V, T> Flux<T> usingMany(
      long peakBytes,
      Function<? super Job, ? extends V> value,
      Function<? super V, ? extends Publisher<? extends T>> body) {
    return usingMany(peakBytes, scope -> scope.<V>create(value).flatMapMany(body));
  }

  /** Like {@link #using(Function)}, for a body of many values. */
  default <T> Flux<T> usingMany(
      Function<? super DeviceScope, ? extends Publisher<? extends T>> body) {
    return usingMany(0, body);
  }

  /** Like {@link #using(long, Function)}, for a body of many values. */
  <T> Flux<T> usingMany(
      long peakBytes, Function<? super DeviceScope, ? extends Publisher<? extends T>> body);

  /**
   * Runs {@code body} with no other operation on these values between its own.
   *
   * <p><strong>Leases:</strong> exclusive on all of them together, and on buffers that the body
   * allocates. The Reactor context carries the lease to the body's operations. What a nested {@code
   * subscribe()} starts is outside the section, and runs after it.
   *
   * <p><strong>Cancellation:</strong> cancels the body. The lease ends when the device has
   * finished.
   *
   * <p><strong>Errors:</strong> {@link LeaseException} for an operation inside that asks for any
   * other buffer, since waiting for it could deadlock, and for one that the body blocks on. Those
   * that wait outside get it at the {@linkplain DeviceOptions#withStandstillLimit standstill
   * limit}.
   */
  default <T> Mono<T> exclusively(Collection<? extends DeviceValue> values, Mono<T> body) {
    return exclusivelyMany(values, body).singleOrEmpty();
  }

  /** Like {@link #exclusively}, for a body of many values. */
  <T> Flux<T> exclusivelyMany(Collection<? extends DeviceValue> values, Publisher<T> body);

  /**
   * Closes the device, frees its buffers and ends its threads. Waiting operations and running loops
   * end with an {@link IllegalStateException}; other running work finishes first. Closing twice is
   * harmless.
   *
   * <p><strong>Cancellation:</strong> once subscribed, the closing goes on.
   *
   * <p><strong>Errors:</strong> {@link DeviceException}, which names the kernel, if one is still
   * running at the {@linkplain DeviceOptions#withCloseLimit close limit}. The closing goes on. The
   * JVM device interrupts such a kernel earlier, and its job fails instead.
   */
  Mono<Void> close();
}
