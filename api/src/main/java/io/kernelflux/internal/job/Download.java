package io.kernelflux.internal.job;

import static java.util.Objects.requireNonNull;

import io.kernelflux.DeviceMemoryException;
import io.kernelflux.internal.memory.MemoryLimits;
import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.stream.Submission;
import io.kernelflux.internal.threads.Futures;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A read step and its array, which is made only when the job has come so far. */
final class Download<A> implements Step {
  /** Clearing a larger array would hold up the device thread. */
  private static final long SMALL_BYTES = 256 << 10;

  private final Buffer<A> source;
  private final long offset;
  private final int length;
  private @Nullable A values;

  Download(Buffer<A> source, long offset, int length) {
    this.source = source;
    this.offset = offset;
    this.length = length;
  }

  A values() {
    return requireNonNull(values);
  }

  @Override
  public CompletableFuture<Void> enqueue(Submission submission) {
    if (submission.isStopping()) {
      submission.noteCutShort();
      return Futures.DONE;
    }
    if (bytes() <= SMALL_BYTES) {
      return submission.read(source.state.requireMemory(), offset, newArray());
    }
    return submission
        .meanwhile(this::newArray)
        .thenCompose(target -> submission.read(source.state.requireMemory(), offset, target));
  }

  private long bytes() {
    return (long) length * source.type().bytes();
  }

  private HostRange newArray() {
    try {
      A array = source.type().newArray(length);
      values = array;
      return new HostRange(source.type(), array, 0, length);
    } catch (OutOfMemoryError e) {
      throw new DeviceMemoryException(
          "The Java heap has no room for a result of "
              + MemoryLimits.size(bytes())
              + ". Raise its limit with -Xmx.",
          e);
    }
  }
}
