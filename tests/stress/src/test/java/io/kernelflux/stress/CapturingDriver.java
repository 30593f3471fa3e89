package io.kernelflux.stress;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.DeviceOptions;
import io.kernelflux.ElementType;
import io.kernelflux.internal.device.ManagedDevice;
import io.kernelflux.internal.jvm.JvmDriver;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Stream;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;

/** The JVM driver with graphs, as CUDA has them: a capture remembers launches, to make again. */
final class CapturingDriver implements Driver {
  private final Driver real = new JvmDriver(DeviceOptions.defaults());
  private final List<Graph> graphs = new CopyOnWriteArrayList<>();
  private final List<Stream> streams =
      real.streams().stream().<Stream>map(stream -> new CapturingStream(stream, graphs)).toList();
  private final AtomicBoolean refusesAllocation = new AtomicBoolean();

  Device open() {
    return open(DeviceOptions.defaults());
  }

  Device open(DeviceOptions options) {
    return new ManagedDevice(this, options);
  }

  /** All that were ever captured. */
  List<Graph> graphs() {
    return graphs;
  }

  void assertEachGraphReleasedOnce() {
    assertThat(graphs).allSatisfy(graph -> assertThat(graph.releases).hasValue(1));
  }

  void refuseNextAllocation() {
    refusesAllocation.set(true);
  }

  @Override
  public DeviceInfo info() {
    return real.info();
  }

  @Override
  public List<Stream> streams() {
    return streams;
  }

  @Override
  public long queuedTransferLimit() {
    return real.queuedTransferLimit();
  }

  @Override
  public boolean signalFencesTo(Runnable callback) {
    return real.signalFencesTo(callback);
  }

  @Override
  public boolean isFreeThreaded() {
    return real.isFreeThreaded();
  }

  @Override
  public Memory allocate(ElementType<?> type, long length) {
    if (refusesAllocation.getAndSet(false)) {
      throw new DeviceMemoryException("Another process has taken the room.");
    }
    return real.allocate(type, length);
  }

  @Override
  public void write(Memory target, long offset, HostRange source) {
    real.write(target, offset, source);
  }

  @Override
  public void read(Memory source, long offset, HostRange target) {
    real.read(source, offset, target);
  }

  @Override
  public Program compile(KernelCode code) {
    return real.compile(code);
  }

  @Override
  public void close() {
    real.close();
  }
}
