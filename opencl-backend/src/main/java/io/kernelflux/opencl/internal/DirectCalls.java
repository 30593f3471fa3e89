package io.kernelflux.opencl.internal;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import java.nio.ByteBuffer;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_mem;

/**
 * The calls that bypass JOCL, which parks a thread for each transfer to keep its buffer reachable.
 * Here the caller keeps the buffer until the command has finished. JOCL cannot adopt the events of
 * such commands, so they are handled here too.
 */
final class DirectCalls {
  private static final int NON_BLOCKING = 0;
  private static final long NULL = 0;

  private DirectCalls() {}

  static void link(NativeLibrary loader) {
    Native.register(DirectCalls.class, loader);
  }

  /** Enqueues copying the whole of a direct buffer to the device, and gives its event. */
  static long write(cl_command_queue queue, cl_mem target, long byteOffset, ByteBuffer source) {
    long[] event = new long[1];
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
                event));
    return event[0];
  }

  /** Enqueues filling the whole of a direct buffer from the device, and gives its event. */
  static long read(cl_command_queue queue, cl_mem source, long byteOffset, ByteBuffer target) {
    long[] event = new long[1];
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
                event));
    return event[0];
  }

  /** Negative if the event's command has failed. */
  static int statusOf(long event) {
    int[] status = new int[1];
    Calls.check(
        "clGetEventInfo",
        () ->
            clGetEventInfo(
                event, CL.CL_EVENT_COMMAND_EXECUTION_STATUS, Integer.BYTES, status, NULL));
    return status[0];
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
      long[] event);

  private static native int clEnqueueReadBuffer(
      long queue,
      long buffer,
      int blocking,
      long offset,
      long size,
      ByteBuffer host,
      int waitCount,
      long waitList,
      long[] event);

  private static native int clGetEventInfo(
      long event, int property, long capacity, int[] value, long size);

  private static native int clReleaseEvent(long event);

  private static native int clEnqueueUnmapMemObject(
      long queue, long buffer, ByteBuffer mapped, int waitCount, long waitList, long event);
}
