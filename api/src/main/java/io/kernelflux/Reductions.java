package io.kernelflux;

import io.kernelflux.internal.reduce.Reducer;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;

/**
 * Reduces a buffer to one number: as a {@code Mono}, or as a step of a {@link Job}, whose result
 * can be had once the job has finished.
 *
 * <p>For {@code int} and {@code long} buffers the result is a {@link Long}, and exact. For {@code
 * float} and {@code double} buffers it is a {@link Double}, computed in at least the buffer's
 * precision; any NaN makes it NaN. Terms are combined in a fixed order, so one device always gives
 * the same bits. A {@code float} buffer needs no {@code double} on the device.
 *
 * <p><strong>Leases:</strong> shared on the operands, until the device has finished. Partial
 * results take scratch memory, at most a few percent of an operand's.
 *
 * <p><strong>Cancellation:</strong> the operands are only read, so nothing is left half done.
 *
 * <p><strong>Errors:</strong> those of a {@link Job}, and {@link ArithmeticException} if an integer
 * result does not fit in 64 bits. Sums along the way need not fit.
 */
public final class Reductions {
  private Reductions() {}

  /** The sum of the elements, which is 0 if there are none. */
  public static Mono<Number> sum(DeviceBuffer<?> x) {
    return x.device().submit(job -> sum(job, x));
  }

  /** {@link #sum(DeviceBuffer)} as a step. */
  public static Supplier<Number> sum(Job job, DeviceBuffer<?> x) {
    return Reducer.on(job).sum(x);
  }

  /**
   * The sum of {@code x[i] * y[i]}. The two may be one buffer; different lengths are an {@link
   * IllegalArgumentException}.
   */
  public static <A> Mono<Number> dot(DeviceBuffer<A> x, DeviceBuffer<A> y) {
    return x.device().submit(job -> dot(job, x, y));
  }

  /** {@link #dot(DeviceBuffer, DeviceBuffer)} as a step. */
  public static <A> Supplier<Number> dot(Job job, DeviceBuffer<A> x, DeviceBuffer<A> y) {
    return Reducer.on(job).dot(x, y);
  }

  /**
   * The least element, where 0.0 and -0.0 count as equal. An empty buffer is an {@link
   * IllegalArgumentException}.
   */
  public static Mono<Number> min(DeviceBuffer<?> x) {
    return x.device().submit(job -> min(job, x));
  }

  /** {@link #min(DeviceBuffer)} as a step. */
  public static Supplier<Number> min(Job job, DeviceBuffer<?> x) {
    return Reducer.on(job).min(x);
  }

  /** Like {@link #min(DeviceBuffer)}, for the greatest element. */
  public static Mono<Number> max(DeviceBuffer<?> x) {
    return x.device().submit(job -> max(job, x));
  }

  /** {@link #max(DeviceBuffer)} as a step. */
  public static Supplier<Number> max(Job job, DeviceBuffer<?> x) {
    return Reducer.on(job).max(x);
  }
}
