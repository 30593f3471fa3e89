package io.kernelflux;

import io.kernelflux.internal.pool.Batch;
import io.kernelflux.internal.pool.Slots;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Spreads independent jobs over devices. Each goes to whichever device has room, so a fast device
 * takes more. Safe to use from any thread. The caller still owns the devices, and closes them.
 *
 * <pre>{@code
 * Flux<Number> totals =
 *     DevicePool.of(gpus).runInOrder(arrays, (device, values) ->
 *         device.using(scope -> scope.upload(FLOAT, values).flatMap(Reductions::sum)));
 * }</pre>
 *
 * <p>A job may be started again on another device, so it should go from host values to host values
 * and be safe to repeat. One that completes empty adds nothing to the results.
 *
 * <p><strong>Leases:</strong> none but the jobs' own.
 *
 * <p><strong>Cancellation:</strong> cancels the inputs and the running jobs. No other job starts.
 *
 * <p><strong>Errors:</strong> a device that is {@linkplain DeviceLostException lost} or closed is
 * retired, and its jobs go elsewhere. A job that fails with {@link DeviceMemoryException} tries the
 * other devices, and retires none. Any other error, from a job or the inputs, ends the {@code Flux}
 * at once and cancels the rest. So does a job with nowhere left to go: with {@link
 * DeviceUnavailableException} if every device is retired, and else with {@link
 * DeviceMemoryException}. Both carry each device's error as a suppressed exception.
 */
public final class DevicePool {
  /** One job can copy while another computes. */
  private static final int DEFAULT_JOBS_PER_DEVICE = 2;

  /** Lets fast devices work on while a slow one has the job that must be emitted next. */
  private static final int ORDERED_LOOKAHEAD = 4;

  private static final int MAX_JOBS_PER_DEVICE = 1024;

  private final Slots slots;

  private DevicePool(Slots slots) {
    this.slots = slots;
  }

  /** A pool that gives each device two jobs at a time. */
  public static DevicePool of(List<? extends Device> devices) {
    return of(devices, DEFAULT_JOBS_PER_DEVICE);
  }

  /**
   * A pool of one or more distinct devices. Of two that are equally busy, the earlier gets the job.
   *
   * @param jobsPerDevice the most that a device runs at once, over all subscriptions: 1 to 1,024. A
   *     job that itself subscribes to the pool lends its place to the jobs that it starts.
   */
  public static DevicePool of(List<? extends Device> devices, int jobsPerDevice) {
    if (devices.isEmpty()) {
      throw new IllegalArgumentException("A pool needs at least one device.");
    }
    if (Set.copyOf(devices).size() < devices.size()) {
      throw new IllegalArgumentException(
          "A pool takes each device once, but got " + devices + ". Raise jobsPerDevice instead.");
    }
    if (jobsPerDevice < 1 || jobsPerDevice > MAX_JOBS_PER_DEVICE) {
      throw new IllegalArgumentException(
          "A device takes from 1 to %d jobs at once, not %d."
              .formatted(MAX_JOBS_PER_DEVICE, jobsPerDevice));
    }
    return new DevicePool(new Slots(devices, jobsPerDevice));
  }

  /**
   * Runs a job for each input, and emits the results as they come. It is never ahead of demand by
   * more inputs than the devices can run at once.
   */
  public <T, R> Flux<R> run(
      Publisher<? extends T> inputs,
      BiFunction<? super Device, ? super T, ? extends Mono<? extends R>> job) {
    return Flux.deferContextual(
        context -> new Batch<T, R>(slots, context, job).unordered(inputs, slots.capacity()));
  }

  /**
   * Runs a job for each input, and emits the results in the inputs' order. It is never ahead of
   * demand by more than four times as many inputs as the devices can run at once.
   */
  public <T, R> Flux<R> runInOrder(
      Publisher<? extends T> inputs,
      BiFunction<? super Device, ? super T, ? extends Mono<? extends R>> job) {
    int window = ORDERED_LOOKAHEAD * slots.capacity();
    return Flux.deferContextual(
        context -> new Batch<T, R>(slots, context, job).ordered(inputs, window));
  }

  /** The devices retired so far, in that order, each with the error that retired it. */
  public Map<Device, Throwable> retired() {
    return slots.retired();
  }
}
