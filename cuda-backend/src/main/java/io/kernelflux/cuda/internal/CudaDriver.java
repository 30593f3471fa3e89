package io.kernelflux.cuda.internal;

import io.kernelflux.DeviceInfo;
import io.kernelflux.ElementType;
import io.kernelflux.internal.cache.KernelCache;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Stream;
import java.util.List;
import java.util.stream.IntStream;

/** One open GPU. */
final class CudaDriver implements Driver {
  private static final int STREAMS = 4;

  private final Gpu gpu;
  private final ProgramLoader programs;
  private final CudaContext context;
  private final List<Stream> streams;

  // The bus carries both directions at once.
  private final TransferLane uploads;
  private final TransferLane downloads;

  private CudaDriver(Gpu gpu, Toolchain toolchain, CudaContext context) {
    this.gpu = gpu;
    this.programs = new ProgramLoader(gpu, toolchain, KernelCache.configured());
    this.context = context;
    CudaStream.Shared shared = new CudaStream.Shared(context);
    streams =
        IntStream.range(0, STREAMS)
            .<Stream>mapToObj(i -> new CudaStream(context.newStream(), shared))
            .toList();
    uploads = new TransferLane(context);
    downloads = new TransferLane(context);
  }

  static Driver open(Gpu gpu, Toolchain toolchain) {
    toolchain.compiler().requireSupport(gpu.architecture());
    CudaContext context = new CudaContext(gpu.device());
    try {
      context.makeCurrent();
      return new CudaDriver(gpu, toolchain, context);
    } catch (RuntimeException e) {
      CudaErrors.cleanUpAfter(e, context::close);
      throw e;
    }
  }

  @Override
  public DeviceInfo info() {
    return gpu.info();
  }

  @Override
  public void bindThread() {
    context.makeCurrent();
  }

  @Override
  public List<Stream> streams() {
    return streams;
  }

  @Override
  public long queuedTransferLimit() {
    return SlotPool.SLOT_BYTES;
  }

  @Override
  public Memory allocate(ElementType<?> type, long length) {
    return CudaMemory.allocate(type, length);
  }

  /** The owner may still be writing it, on a stream that none of this device's wait for. */
  @Override
  public Memory wrap(ElementType<?> type, long length, Object handle) {
    Memory memory = CudaMemory.wrap(type, length, handle);
    context.awaitAllWork();
    return memory;
  }

  @Override
  public void write(Memory target, long offset, HostRange source) {
    uploads.write((CudaMemory) target, offset, source);
  }

  @Override
  public void read(Memory source, long offset, HostRange target) {
    downloads.read((CudaMemory) source, offset, target);
  }

  @Override
  public Program compile(KernelCode code) {
    return programs.load(code);
  }

  @Override
  public void close() {
    context.close();
  }
}
