package io.kernelflux;

import java.util.List;
import java.util.stream.Stream;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * A mutable value in one device's memory: a buffer, a pipeline's tableau, tensor or field, or a
 * type of your own, which needs only {@link #buffers}. Safe to use from any thread: operations run
 * in order of subscription, and no thread blocks.
 *
 * <p>{@link DeviceScope#create} makes one. That scope closes it when it ends, unless {@link #close}
 * did so before. {@link Device#using(long, java.util.function.Function,
 * java.util.function.Function) Device.using} does both, and cannot leak it.
 */
public interface DeviceValue {
  /** The buffers that hold it: at least one, all from one scope, and the same at each call. */
  List<? extends DeviceBuffer<?>> buffers();

  default Device device() {
    return scope().device();
  }

  /** The scope that owns it. What a job of that scope allocates is freed together with it. */
  default DeviceScope scope() {
    return buffers().get(0).scope();
  }

  /**
   * A number that grows as each step that writes to it is enqueued. So what was learnt about the
   * contents holds for as long as this stays the same. Read it {@linkplain Job#inTurn in a job's
   * turn} or in an exclusive section; elsewhere a write may come at any moment.
   */
  default long version() {
    long version = 0;
    for (DeviceBuffer<?> buffer : buffers()) {
      version += buffer.version();
    }
    return version;
  }

  /**
   * Runs {@code body} with no other operation on this value, or on the others, between its own; see
   * {@link Device#exclusively}.
   */
  default <T> Mono<T> exclusively(Mono<T> body, DeviceValue... others) {
    return exclusivelyMany(body, others).singleOrEmpty();
  }

  /** Like {@link #exclusively}, for a body of many values. */
  default <T> Flux<T> exclusivelyMany(Publisher<T> body, DeviceValue... others) {
    return device()
        .exclusivelyMany(Stream.concat(Stream.of(this), Stream.of(others)).toList(), body);
  }

  /**
   * Refuses new work, waits for the work subscribed before it, and frees the memory. Closing twice,
   * or after the scope or the device, is harmless.
   *
   * <p><strong>Cancellation:</strong> once subscribed, the closing goes on.
   */
  default Mono<Void> close() {
    return Mono.whenDelayError(buffers().stream().map(DeviceBuffer::close).toList());
  }
}
