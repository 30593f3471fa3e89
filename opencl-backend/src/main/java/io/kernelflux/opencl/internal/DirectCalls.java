package io.kernelflux.opencl.internal;

import static java.nio.ByteOrder.nativeOrder;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;

/**
 * The calls that bypass JOCL. It parks a thread for each transfer to keep its buffer reachable,
 * where here the caller keeps the buffer until the command has finished. It also takes a
 * microsecond to set an argument, which is as long as a small launch. JOCL cannot adopt the events
 * of such commands, so they are handled here too.
 */
final class DirectCalls {
  private static final int NON_BLOCKING = 0;
  private static final long NULL = 0;

  private static final ThreadLocal<Cells> CELLS = ThreadLocal.withInitial(Cells::new);

  /** Native memory for values that a call takes by address. An array would be copied each time. */
  private static final class Cells {
    final ByteBuffer bytes = ByteBuffer.allocateDirect(3 * Long.BYTES).order(nativeOrder());
    private final long address = Pointer.nativeValue(Native.getDirectBufferPointer(bytes));

    /** Stores a value in the first, second or third cell, and gives the cell's address. */
    long put(int cell, long value) {
      bytes.putLong(cell * Long.BYTES, value);
      return address + (long) cell * Long.BYTES;
    }
  }

  private DirectCalls() {}

  static void link(NativeLibrary loader) {
    Native.register(DirectCalls.class, loader);
  }

  /** Enqueues copying the whole of a direct buffer to the device, and gives its event. */
  static long write(cl_command_queue queue, cl_mem target, long byteOffset, ByteBuffer source) {
    Cells cells = CELLS.get();
    Calls.check(
        "clEnqueueWriteBuffer",
        () ->
            clEnqueueWriteBuffer(
                queue.getNativePointer(),
                target.getNativePointer(),
                NON_BLOCKING,
                byteOffset,
                source.capacity(),
                source,
                0,
                NULL,
                cells.put(0, NULL)));
    return cells.bytes.getLong(0);
  }

  /** Enqueues filling the whole of a direct buffer from the device, and gives its event. */
  static long read(cl_command_queue queue, cl_mem source, long byteOffset, ByteBuffer target) {
    Cells cells = CELLS.get();
    Calls.check(
        "clEnqueueReadBuffer",
        () ->
            clEnqueueReadBuffer(
                queue.getNativePointer(),
                source.getNativePointer(),
                NON_BLOCKING,
                byteOffset,
                target.capacity(),
                target,
                0,
                NULL,
                cells.put(0, NULL)));
    return cells.bytes.getLong(0);
  }

  static void setArgument(cl_kernel kernel, int index, Argument argument) {
    // The low bytes come first on every platform that JOCL runs on.
    long value = CELLS.get().put(0, argument.bits());
    Calls.check(
        "clSetKernelArg",
        () -> clSetKernelArg(kernel.getNativePointer(), index, argument.size(), value));
  }

  /** Enqueues a kernel, and gives its event. */
  static long launch(cl_command_queue queue, cl_kernel kernel, long groups, long lanes) {
    Cells cells = CELLS.get();
    Calls.check(
        "clEnqueueNDRangeKernel",
        () ->
            clEnqueueNDRangeKernel(
                queue.getNativePointer(),
                kernel.getNativePointer(),
                1,
                NULL,
                cells.put(1, groups * lanes),
                cells.put(2, lanes),
                0,
                NULL,
                cells.put(0, NULL)));
    return cells.bytes.getLong(0);
  }

  /** Negative if the event's command has failed. */
  static int statusOf(long event) {
    Cells cells = CELLS.get();
    Calls.check(
        "clGetEventInfo",
        () ->
            clGetEventInfo(
                event, CL.CL_EVENT_COMMAND_EXECUTION_STATUS, Integer.BYTES, cells.put(0, 0), NULL));
    return cells.bytes.getInt(0);
  }

  static void release(long event) {
    Calls.check("clReleaseEvent", () -> clReleaseEvent(event));
  }

  static void unmap(cl_command_queue queue, cl_mem buffer, ByteBuffer mapped) {
    Calls.check(
        "clEnqueueUnmapMemObject",
        () ->
            clEnqueueUnmapMemObject(
                queue.getNativePointer(), buffer.getNativePointer(), mapped, 0, NULL, NULL));
  }

  // Pointers and sizes are longs: JOCL runs on 64-bit platforms only.

  private static native int clEnqueueWriteBuffer(
      long queue,
      long buffer,
      int blocking,
      long offset,
      long size,
      ByteBuffer host,
      int waitCount,
      long waitList,
      long event);

  private static native int clEnqueueReadBuffer(
      long queue,
      long buffer,
      int blocking,
      long offset,
      long size,
      ByteBuffer host,
      int waitCount,
      long waitList,
      long event);

  private static native int clGetEventInfo(
      long event, int property, long capacity, long value, long size);

  private static native int clSetKernelArg(long kernel, int index, long size, long value);

  private static native int clEnqueueNDRangeKernel(
      long queue,
      long kernel,
      int dimensions,
      long offsets,
      long globalSizes,
      long groupSizes,
      int waitCount,
      long waitList,
      long event);

  private static native int clReleaseEvent(long event);

  private static native int clEnqueueUnmapMemObject(
      long queue, long buffer, ByteBuffer mapped, int waitCount, long waitList, long event);
}
