package io.kernelflux.cuda.internal;

import static io.kernelflux.cuda.internal.CudaErrors.check;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoDAsync;
import static jcuda.driver.JCudaDriver.cuMemsetD16Async;
import static jcuda.driver.JCudaDriver.cuMemsetD2D32Async;
import static jcuda.driver.JCudaDriver.cuMemsetD32Async;
import static jcuda.driver.JCudaDriver.cuMemsetD8Async;

import io.kernelflux.internal.spi.Fence;
import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Replay;
import io.kernelflux.internal.spi.Stream;
import java.util.function.Consumer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUstream;
import org.jspecify.annotations.Nullable;

/**
 * A CUDA stream. Besides the wait that {@link SlotPool} admits to, two are the driver's own: when
 * its queue of unfinished work is full, and when a launch needs more local memory than any before.
 */
final class CudaStream implements Stream {
  private final CUstream stream;
  private final Shared shared;
  private Batch batch;

  /**
   * What all of a device's streams use, which they can since one thread drives them.
   *
   * @param captures the stream to capture on. It is never lent, so no other thread's work can end
   *     up in a graph.
   */
  record Shared(EventPool events, SlotPool slots, ArgumentTable arguments, CUstream captures) {
    Shared(CudaContext context) {
      this(new EventPool(context), new SlotPool(context), new ArgumentTable(), context.newStream());
    }
  }

  CudaStream(CUstream stream, Shared shared) {
    this.stream = stream;
    this.shared = shared;
    this.batch = new Batch(shared.slots());
  }

  @Override
  public void launch(Program.Binding binding, int iteration) {
    ((CudaProgram.Launch) binding).enqueue(stream, shared.arguments(), iteration);
  }

  /** The driver sets 32 bits at most, so high halves that differ take a second, strided pass. */
  @Override
  public void fill(Memory target, long offset, long length, long bits) {
    CudaMemory memory = (CudaMemory) target;
    CUdeviceptr start = memory.at(offset);
    int low = (int) bits;
    if (memory.bytes(1) == Byte.BYTES) {
      check("cuMemsetD8Async", () -> cuMemsetD8Async(start, (byte) low, length, stream));
      return;
    }
    if (memory.bytes(1) == Short.BYTES) {
      check("cuMemsetD16Async", () -> cuMemsetD16Async(start, (short) low, length, stream));
      return;
    }
    int high = (int) (bits >>> Integer.SIZE);
    long words = memory.bytes(length) / Integer.BYTES;
    check("cuMemsetD32Async", () -> cuMemsetD32Async(start, low, words, stream));
    if (memory.bytes(1) == Long.BYTES && high != low) {
      CUdeviceptr firstHigh = start.withByteOffset(Integer.BYTES);
      check(
          "cuMemsetD2D32Async",
          () -> cuMemsetD2D32Async(firstHigh, Long.BYTES, high, 1, length, stream));
    }
  }

  @Override
  public void copy(
      Memory source, long sourceOffset, Memory target, long targetOffset, long length) {
    CudaMemory from = (CudaMemory) source;
    CudaMemory to = (CudaMemory) target;
    check(
        "cuMemcpyDtoDAsync",
        () ->
            cuMemcpyDtoDAsync(
                to.at(targetOffset), from.at(sourceOffset), from.bytes(length), stream));
  }

  @Override
  public void write(Memory target, long offset, HostRange source) {
    batch.write(source, ((CudaMemory) target).at(offset), stream);
  }

  @Override
  public void read(Memory source, long offset, HostRange target) {
    batch.read(((CudaMemory) source).at(offset), target, stream);
  }

  @Override
  public Fence fence() {
    Fence fence = new CudaFence(shared.events().recordOn(stream), shared.events(), batch);
    batch = new Batch(shared.slots());
    return fence;
  }

  @Override
  public @Nullable Replay capture(Consumer<Stream> launches) {
    CudaStream capturing = new CudaStream(shared.captures(), shared);
    return Captures.attempt(
        () -> CudaGraph.capture(capturing.stream, () -> launches.accept(capturing)));
  }

  @Override
  public CUstream handle() {
    return stream;
  }
}
