package io.kernelflux;

import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Runs jobs on a device, and owns the buffers that they allocate until it ends. Every method is
 * cold: nothing happens before subscription, and each subscription runs once. {@link Job} says what
 * is leased, what cancellation does and which errors are signalled.
 */
public interface DeviceScope {
  Device device();

  /**
   * Runs a job and emits its result, off the device thread.
   *
   * <p><strong>Discard:</strong> what the job allocated is freed if it fails, or if the subscriber
   * cancels before receiving the result.
   *
   * @param plan records the job's steps at each subscription, and returns what computes the result
   *     once the device has finished
   */
  <T> Mono<T> submit(Function<? super Job, ? extends Supplier<? extends T>> plan);

  /**
   * Runs a job and emits its progress, then its result. A slow subscriber misses progress values,
   * never the result, and does not hold the job back.
   *
   * @param plan as in {@link #submit}; its second argument emits a progress value, and is meant for
   *     the observer of a {@linkplain Job#loop(Loop, DeviceBuffer, Consumer) watched loop}
   */
  <T> Flux<T> submitWithProgress(
      BiFunction<? super Job, Consumer<T>, ? extends Supplier<? extends T>> plan);

  /** Runs a job that has no result. */
  @SuppressWarnings("NullAway") // Null is Void's one value.
  default Mono<Void> execute(Consumer<? super Job> plan) {
    return submit(
        job -> {
          plan.accept(job);
          return () -> null;
        });
  }

  /**
   * Runs a job that allocates a {@link DeviceValue}, or several, and emits what the plan returns
   * once the device has finished.
   *
   * <p><strong>Discard:</strong> as for {@link #submit}.
   */
  default <V> Mono<V> create(Function<? super Job, ? extends V> plan) {
    return submit(
        job -> {
          V value = plan.apply(job);
          return () -> value;
        });
  }

  /** Allocates a buffer of zeros. */
  default <A> Mono<DeviceBuffer<A>> allocate(ElementType<A> type, long length) {
    return create(job -> job.allocate(type, length));
  }

  /** Allocates a buffer with what {@code values} holds at subscription. */
  default <A> Mono<DeviceBuffer<A>> upload(ElementType<A> type, A values) {
    return create(job -> job.upload(type, values));
  }

  /** Like {@link #upload}, with an array that is {@linkplain Job#writeWithoutCopy handed over}. */
  default <A> Mono<DeviceBuffer<A>> uploadWithoutCopy(ElementType<A> type, A values) {
    return create(job -> job.uploadWithoutCopy(type, values));
  }
}
