package io.kernelflux.internal.jvm;

import static io.kernelflux.internal.host.Heap.MAX_ARRAY_LENGTH;

import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.DeviceOptions;
import io.kernelflux.ElementType;
import io.kernelflux.LoopStrategy;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Stream;
import java.lang.reflect.Array;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** The JVM as a device. */
public final class JvmDriver implements Driver {
  public static final String ID = "jvm";

  private final DeviceInfo info;
  private final Team team;
  private final AtomicBoolean interrupted = new AtomicBoolean();

  public JvmDriver(DeviceOptions options) {
    info = describe(options);
    team = new Team(options.threads());
  }

  public static DeviceInfo describe(DeviceOptions options) {
    // The other half is for the application, and for the host's copies of inputs and results.
    long memory = Runtime.getRuntime().maxMemory() / 2;
    return new DeviceInfo(
        ID,
        "Java " + Runtime.version().feature() + " on " + System.getProperty("os.arch"),
        DeviceInfo.Type.JVM,
        options.threads(),
        memory,
        Math.min(memory, (long) MAX_ARRAY_LENGTH * Long.BYTES),
        List.of(LoopStrategy.HOST_ASYNC, LoopStrategy.ATOMIC_BARRIER, LoopStrategy.HOST_SYNC));
  }

  @Override
  public DeviceInfo info() {
    return info;
  }

  @Override
  public List<Stream> streams() {
    return List.copyOf(team.streams());
  }

  @Override
  public long queuedTransferLimit() {
    return Long.MAX_VALUE;
  }

  @Override
  public boolean signalFencesTo(Runnable callback) {
    team.streams().forEach(stream -> stream.signalFencesTo(callback));
    return true;
  }

  @Override
  public boolean isFreeThreaded() {
    return true;
  }

  @Override
  public boolean fillsHost() {
    return team.fillsHost();
  }

  @Override
  public Memory allocate(ElementType<?> type, long length) {
    if (length > MAX_ARRAY_LENGTH) {
      throw new DeviceMemoryException(
          "A buffer on device \"jvm\" holds at most %,d elements, not %,d."
              .formatted(MAX_ARRAY_LENGTH, length));
    }
    try {
      return new JvmMemory(type.newArray((int) length));
    } catch (OutOfMemoryError e) {
      throw new DeviceMemoryException(
          "The Java heap has no room for %,d more bytes. Raise its limit with -Xmx."
              .formatted(length * type.bytes()),
          e);
    }
  }

  @Override
  public void write(Memory target, long offset, HostRange source) {
    ((JvmMemory) target).write(offset, source);
  }

  @Override
  public void read(Memory source, long offset, HostRange target) {
    ((JvmMemory) source).read(offset, target);
  }

  @Override
  public Memory wrap(ElementType<?> type, long length, Object handle) {
    if (handle.getClass() != type.newArray(0).getClass() || Array.getLength(handle) != length) {
      throw new IllegalArgumentException(
          "On device \"jvm\" the handle must be a " + type + "[] of length " + length + ".");
    }
    return new JvmMemory(handle);
  }

  @Override
  public boolean readsHostArrays() {
    return true;
  }

  @Override
  public Program compile(KernelCode code) {
    return JvmProgram.of(code, team.size(), interrupted);
  }

  @Override
  public boolean interrupt() {
    interrupted.set(true);
    return true;
  }

  @Override
  public void close() {
    team.disband();
  }
}
