package io.kernelflux.opencl.internal;

import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.ElementType;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Stream;
import java.util.List;
import java.util.stream.IntStream;
import org.jocl.cl_command_queue;

/** One open device: a context with a queue for each stream, and one more for large transfers. */
final class OpenClDriver implements Driver {
  private static final int STREAMS = 4;
  private static final int QUEUED_TRANSFER_LIMIT = 64 << 10;

  private final DeviceInfo info;
  private final OpenClContext context;
  private final KernelCompiler compiler;
  private final BulkTransfers transfers;
  private final List<Stream> streams;

  private OpenClDriver(OpenClDevice device, DeviceInfo info, OpenClContext context) {
    this.info = info;
    this.context = context;
    this.compiler = new KernelCompiler(context.handle(), device, ProgramBinaries.cacheFor(device));
    cl_command_queue queue = context.newQueue();
    this.transfers =
        new BulkTransfers(queue, context.newPinnedMemory(queue, BulkTransfers.PINNED_BYTES));
    StagingPool staging = new StagingPool(context.newPinnedMemory(queue, StagingPool.PINNED_BYTES));
    Gate gate = device.isPoclCpu() ? new Gate(context.handle()) : null;
    this.streams =
        IntStream.range(0, STREAMS)
            .<Stream>mapToObj(i -> new OpenClStream(context.newQueue(), staging, gate))
            .toList();
  }

  static OpenClDriver open(OpenClDevice device, DeviceInfo info) {
    OpenClContext context = new OpenClContext(device);
    return Cleanup.onFailure(context::close, () -> new OpenClDriver(device, info, context));
  }

  @Override
  public DeviceInfo info() {
    return info;
  }

  @Override
  public List<Stream> streams() {
    return streams;
  }

  @Override
  public long queuedTransferLimit() {
    return QUEUED_TRANSFER_LIMIT;
  }

  @Override
  public Memory allocate(ElementType<?> type, long length) {
    // Drivers should refuse this themselves, but Oclgrind aborts the process instead.
    if (length > info.maxBufferBytes() / type.bytes()) {
      throw new DeviceMemoryException(
          "A buffer of %s %ss is too large: \"%s\" allows %s bytes in one buffer."
              .formatted(length, type, info.name(), info.maxBufferBytes()));
    }
    // A job uploads its constants on several workers, and Oclgrind's table of buffers has no lock.
    OpenClMemory memory =
        transfers.betweenCopies(() -> OpenClMemory.create(context.handle(), type, length));
    return Cleanup.onFailure(
        memory::free,
        () -> {
          // Drivers allocate at first use. Any wait or failure belongs here, not in a stream.
          transfers.write(memory, 0, new HostRange(type, type.newArray(1), 0, 1));
          return memory;
        });
  }

  @Override
  public Memory wrap(ElementType<?> type, long length, Object handle) {
    return OpenClMemory.wrap(type, length, handle);
  }

  @Override
  public void write(Memory target, long offset, HostRange source) {
    transfers.write((OpenClMemory) target, offset, source);
  }

  @Override
  public void read(Memory source, long offset, HostRange target) {
    transfers.read((OpenClMemory) source, offset, target);
  }

  @Override
  public Program compile(KernelCode code) {
    return compiler.compile(code);
  }

  @Override
  public void close() {
    context.close();
  }
}
