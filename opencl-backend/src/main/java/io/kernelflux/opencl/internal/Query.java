package io.kernelflux.opencl.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_device_id;
import org.jocl.cl_event;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_platform_id;
import org.jocl.cl_program;
import org.jspecify.annotations.Nullable;

/** One of the {@code clGet...Info} calls, applied to one object. */
record Query(String name, Call call) {
  /** The parameters that all of those calls end with. */
  interface Call {
    int get(int property, long capacity, @Nullable Pointer value, long @Nullable [] size);
  }

  static Query of(cl_platform_id platform) {
    return new Query(
        "clGetPlatformInfo",
        (key, capacity, value, size) -> CL.clGetPlatformInfo(platform, key, capacity, value, size));
  }

  static Query of(cl_device_id device) {
    return new Query(
        "clGetDeviceInfo",
        (key, capacity, value, size) -> CL.clGetDeviceInfo(device, key, capacity, value, size));
  }

  static Query of(cl_mem memory) {
    return new Query(
        "clGetMemObjectInfo",
        (key, capacity, value, size) -> CL.clGetMemObjectInfo(memory, key, capacity, value, size));
  }

  static Query of(cl_event event) {
    return new Query(
        "clGetEventInfo",
        (key, capacity, value, size) -> CL.clGetEventInfo(event, key, capacity, value, size));
  }

  static Query of(cl_program program) {
    return new Query(
        "clGetProgramInfo",
        (key, capacity, value, size) -> CL.clGetProgramInfo(program, key, capacity, value, size));
  }

  static Query of(cl_program program, cl_device_id device) {
    return new Query(
        "clGetProgramBuildInfo",
        (key, capacity, value, size) ->
            CL.clGetProgramBuildInfo(program, device, key, capacity, value, size));
  }

  static Query of(cl_kernel kernel, cl_device_id device) {
    return new Query(
        "clGetKernelWorkGroupInfo",
        (key, capacity, value, size) ->
            CL.clGetKernelWorkGroupInfo(kernel, device, key, capacity, value, size));
  }

  int int32(int property) {
    int[] value = new int[1];
    Calls.check(name, () -> call.get(property, Integer.BYTES, Pointer.to(value), null));
    return value[0];
  }

  /** A 64-bit property, or the first element of an array of them. */
  long int64(int property) {
    return ByteBuffer.wrap(bytes(property)).order(ByteOrder.nativeOrder()).getLong();
  }

  String text(int property) {
    // Unlike strip(), trim() also drops the terminating zero.
    return new String(bytes(property), StandardCharsets.UTF_8).trim();
  }

  private byte[] bytes(int property) {
    long[] size = new long[1];
    Calls.check(name, () -> call.get(property, 0, null, size));
    byte[] value = new byte[Math.toIntExact(size[0])];
    if (value.length > 0) {
      Calls.check(name, () -> call.get(property, value.length, Pointer.to(value), null));
    }
    return value;
  }
}
