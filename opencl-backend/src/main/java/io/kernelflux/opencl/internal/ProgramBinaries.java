package io.kernelflux.opencl.internal;

import io.kernelflux.internal.cache.CacheKey;
import io.kernelflux.internal.cache.KernelCache;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_program;

/** One device's programs as the bytes that the kernel cache keeps. */
record ProgramBinaries(cl_context context, OpenClDevice device) {
  /**
   * PoCL has a cache of its own, and generates a kernel's machine code once more when asked for a
   * binary. Oclgrind needs the source for its reports.
   */
  static KernelCache cacheFor(OpenClDevice device) {
    String platform = Query.of(device.platform()).text(CL.CL_PLATFORM_NAME);
    boolean pays = !platform.equals("Portable Computing Language") && !platform.equals("Oclgrind");
    return pays ? KernelCache.configured() : KernelCache.OFF;
  }

  CacheKey key(String source, String options) {
    Query query = Query.of(device.id());
    return new CacheKey(
        source,
        options,
        Query.of(device.platform()).text(CL.CL_PLATFORM_VERSION),
        query.text(CL.CL_DRIVER_VERSION),
        query.text(CL.CL_DEVICE_VERSION),
        device.name());
  }

  /** A program that has still to be built. */
  cl_program toProgram(byte[] binary) {
    cl_device_id[] devices = {device.id()};
    long[] lengths = {binary.length};
    byte[][] binaries = {binary};
    return Calls.create(
        "clCreateProgramWithBinary",
        code -> CL.clCreateProgramWithBinary(context, 1, devices, lengths, binaries, null, code));
  }

  /** The binary of a program that has been built. */
  byte[] toBytes(cl_program program) {
    Query query = Query.of(program);
    byte[] binary = new byte[Math.toIntExact(query.int64(CL.CL_PROGRAM_BINARY_SIZES))];
    Pointer targets = Pointer.to(Pointer.to(binary));
    Calls.check(
        query.name(),
        () -> query.call().get(CL.CL_PROGRAM_BINARIES, Sizeof.POINTER, targets, null));
    return binary;
  }
}
