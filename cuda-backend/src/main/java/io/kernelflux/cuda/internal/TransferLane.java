package io.kernelflux.cuda.internal;

import static io.kernelflux.cuda.internal.CudaErrors.check;
import static jcuda.driver.JCudaDriver.cuEventRecord;
import static jcuda.driver.JCudaDriver.cuEventSynchronize;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;

import io.kernelflux.DeviceException;
import io.kernelflux.internal.spi.HostRange;
import java.util.List;
import jcuda.driver.CUevent;
import jcuda.driver.CUstream;

/**
 * Blocking transfers of any size, one at a time, on a stream of their own. Chunks alternate between
 * two pinned buffers, so that the host copies one while the bus carries the other.
 */
final class TransferLane {
  static final int CHUNK_BYTES = 4 << 20;

  private final CUstream stream;
  private final List<Stage> stages;

  /** A buffer, and the event that marks the end of its latest copy. */
  private record Stage(PinnedBuffer buffer, CUevent copied) {
    Stage(CudaContext context) {
      this(context.newPinnedBuffer(CHUNK_BYTES), context.newSpinningEvent());
    }
  }

  /** What to do with one chunk, which lies {@code skipped} elements into the transfer. */
  private interface Step {
    void apply(PinnedBuffer buffer, HostRange chunk, int skipped);
  }

  TransferLane(CudaContext context) {
    stream = context.newStream();
    stages = List.of(new Stage(context), new Stage(context));
  }

  void write(CudaMemory target, long offset, HostRange source) {
    transfer(
        source,
        (buffer, chunk, skipped) -> buffer.upload(chunk, target.at(offset + skipped), stream),
        (buffer, chunk, skipped) -> {});
  }

  void read(CudaMemory source, long offset, HostRange target) {
    transfer(
        target,
        (buffer, chunk, skipped) ->
            buffer.download(source.at(offset + skipped), chunk.bytes(), stream),
        (buffer, chunk, skipped) -> buffer.deliver(chunk));
  }

  /** Starts each chunk before it finishes the one before. */
  private synchronized void transfer(HostRange range, Step start, Step finish) {
    int most = CHUNK_BYTES / range.type().bytes();
    int chunks = (range.length() - 1) / most + 1;
    try {
      for (int i = 0; i <= chunks; i++) {
        if (i < chunks) {
          Stage next = stages.get(i % 2);
          start.apply(next.buffer(), range.chunk(i * most, most), i * most);
          check("cuEventRecord", () -> cuEventRecord(next.copied(), stream));
        }
        if (i > 0) {
          Stage previous = stages.get((i - 1) % 2);
          check("cuEventSynchronize", () -> cuEventSynchronize(previous.copied()));
          finish.apply(previous.buffer(), range.chunk((i - 1) * most, most), (i - 1) * most);
        }
      }
    } catch (DeviceException e) {
      // A chunk may still be under way, to memory that the caller is about to reuse.
      CudaErrors.cleanUpAfter(
          e, () -> check("cuStreamSynchronize", () -> cuStreamSynchronize(stream)));
      throw e;
    }
  }
}
