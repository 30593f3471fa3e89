package io.kernelflux;

import java.util.List;
import reactor.core.publisher.Mono;

/**
 * An array in a device's memory. Safe to use from any thread. Each operation is a {@link Job} of
 * one step, which says what is leased, what cancellation does and which errors are signalled.
 *
 * @param <A> the Java array that holds such elements on the host
 */
public interface DeviceBuffer<A> extends DeviceValue {
  @Override
  default List<DeviceBuffer<A>> buffers() {
    return List.of(this);
  }

  @Override
  DeviceScope scope();

  @Override
  long version();

  ElementType<A> type();

  /** The number of elements. */
  long length();

  /** Copies all elements to the host. Read a buffer too long for one Java array by ranges. */
  Mono<A> read();

  default Mono<A> read(long offset, int length) {
    return device().submit(job -> job.read(this, offset, length));
  }

  /** Writes what {@code values} holds at subscription. */
  default Mono<Void> write(long offset, A values) {
    return device().execute(job -> job.write(this, offset, values));
  }

  /** Like {@link #write}, with an array that is {@linkplain Job#writeWithoutCopy handed over}. */
  default Mono<Void> writeWithoutCopy(long offset, A values) {
    return device().execute(job -> job.writeWithoutCopy(this, offset, values));
  }

  default Mono<Void> fill(Number value) {
    return fill(0, length(), value);
  }

  default Mono<Void> fill(long offset, long length, Number value) {
    return device().execute(job -> job.fill(this, offset, length, value));
  }

  /** Copies a range to a buffer of the same device, without passing through the host. */
  default Mono<Void> copyTo(long offset, DeviceBuffer<A> target, long targetOffset, long length) {
    return device().execute(job -> job.copy(this, offset, target, targetOffset, length));
  }

  @Override
  Mono<Void> close();
}
