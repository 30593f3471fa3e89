package io.kernelflux.testkit;

import io.kernelflux.DeviceInfo;
import io.kernelflux.ElementType;
import io.kernelflux.LoopStrategy;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Stream;
import io.kernelflux.testkit.Handles.Handle;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Puts a test's {@link Controls} between the runtime and the JVM driver. */
final class SteppedDriver implements Driver {
  /** As on a GPU, larger transfers go around the streams. */
  private static final long QUEUED_TRANSFER_BYTES = 32 << 10;

  private static final int DIRT_LENGTH = 1024;

  private final Driver real;
  private final Controls controls;
  private final Handle context;
  private final List<Stream> streams = new ArrayList<>();
  private volatile Runnable onFence = () -> {};

  SteppedDriver(Driver real, Controls controls) {
    this.real = real;
    this.controls = controls;
    this.context = controls.handles.issue("the device");
    for (Stream stream : real.streams()) {
      streams.add(new SteppedStream(stream, controls, () -> onFence.run()));
    }
  }

  @Override
  public DeviceInfo info() {
    DeviceInfo jvm = real.info();
    return new DeviceInfo(
        "test",
        "Test device, " + jvm.name(),
        jvm.type(),
        jvm.processors(),
        jvm.memoryBytes(),
        jvm.maxBufferBytes(),
        List.of(LoopStrategy.HOST_ASYNC, LoopStrategy.HOST_SYNC));
  }

  @Override
  public List<Stream> streams() {
    return streams;
  }

  @Override
  public long queuedTransferLimit() {
    return QUEUED_TRANSFER_BYTES;
  }

  @Override
  public boolean signalFencesTo(Runnable callback) {
    onFence = callback;
    return real.signalFencesTo(callback);
  }

  @Override
  public Memory allocate(ElementType<?> type, long length) {
    controls.allocationGate.pass("an allocation");
    begin(controls.allocations);
    Memory memory = real.allocate(type, length);
    soil(memory, type, length);
    return new TrackedMemory(memory, controls.handles.issue(type + "[" + length + "]"), controls);
  }

  @Override
  public Memory wrap(ElementType<?> type, long length, Object array) {
    controls.requireDevice();
    Handle handle = controls.handles.borrow("foreign " + type + "[" + length + "]");
    return new TrackedMemory(real.wrap(type, length, array), handle, controls);
  }

  @Override
  public void write(Memory target, long offset, HostRange source) {
    begin(controls.transfers);
    real.write(TrackedMemory.use(target), offset, source);
  }

  @Override
  public void read(Memory source, long offset, HostRange target) {
    begin(controls.transfers);
    real.read(TrackedMemory.use(source), offset, target);
  }

  @Override
  public Program compile(KernelCode code) {
    begin(controls.compilations);
    Program program = real.compile(code);
    Handle handle = controls.handles.issue("kernel " + code.name());
    return new TrackedProgram(program, code.name(), handle, controls);
  }

  @Override
  public boolean interrupt() {
    return real.interrupt();
  }

  @Override
  public void close() {
    context.release();
    real.close();
    controls.requireDevice();
  }

  private void begin(Calls calls) {
    context.use();
    controls.requireDevice();
    calls.begin();
  }

  /** A new Java array is all zeros, which would hide a kernel that relies on it. */
  private void soil(Memory memory, ElementType<?> type, long length) {
    byte[] bytes = new byte[DIRT_LENGTH * type.bytes()];
    Arrays.fill(bytes, (byte) 0x5b);
    HostRange dirt = new HostRange(type, type.newArray(DIRT_LENGTH), 0, DIRT_LENGTH);
    dirt.copyFrom(ByteBuffer.wrap(bytes));
    for (long at = 0; at < length; at += DIRT_LENGTH) {
      real.write(memory, at, dirt.chunk(0, (int) Math.min(length - at, DIRT_LENGTH)));
    }
  }
}
