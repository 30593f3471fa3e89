package io.kernelflux;

import java.util.function.Function;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;

/**
 * An open device, and the outermost {@link DeviceScope}. Safe to use from any thread.
 *
 * <p>Prefer {@link #using} for buffers. One that is allocated on the device itself is the caller's
 * to close; if it is forgotten, that is logged and it is freed after garbage collection.
 */
public interface Device extends DeviceScope {
  DeviceInfo info();

  /**
   * The device's own thread, which submits all its work and has the driver's context current. Tasks
   * on it must not block. It ends with the device; disposing it does nothing.
   */
  Scheduler scheduler();

  /** The device's memory at this moment. */
  MemoryUsage memory();

  /** Runs one kernel, as a {@link Job} of one step. */
  default Mono<Void> launch(Launch launch) {
    return execute(job -> job.launch(launch));
  }

  /** Runs a loop, as a {@link Job} of one step, and emits how many iterations ran. */
  default Mono<Integer> run(Loop loop) {
    return submit(job -> job.loop(loop));
  }

  /**
   * Runs {@code body} with a scope whose buffers are freed however the body ends.
   *
   * <p><strong>Cancellation:</strong> the buffers are freed once the device has finished with them,
   * also one whose allocation was still pending.
   */
  <T> Mono<T> using(Function<? super DeviceScope, ? extends Mono<? extends T>> body);

  /** Like {@link #using}, for a body of many values. */
  <T> Flux<T> usingMany(Function<? super DeviceScope, ? extends Publisher<? extends T>> body);

  /**
   * Closes the device and frees its buffers. Waiting operations and running loops end with an
   * {@link IllegalStateException}; other running work finishes first. Closing twice is harmless.
   *
   * <p><strong>Cancellation:</strong> once subscribed, the closing goes on.
   */
  Mono<Void> close();
}
