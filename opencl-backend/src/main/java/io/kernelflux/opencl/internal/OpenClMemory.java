package io.kernelflux.opencl.internal;

import io.kernelflux.ElementType;
import io.kernelflux.internal.spi.Memory;
import org.jocl.CL;
import org.jocl.Sizeof;
import org.jocl.cl_context;
import org.jocl.cl_mem;

/**
 * A buffer on the device. It equals only itself, unlike its handle, which the driver may give to a
 * new buffer once this one is freed.
 */
final class OpenClMemory implements Memory, Argument {
  private final cl_mem handle;
  private final int elementBytes;

  private OpenClMemory(cl_mem handle, int elementBytes) {
    this.handle = handle;
    this.elementBytes = elementBytes;
  }

  static OpenClMemory create(cl_context context, ElementType<?> type, long length) {
    long bytes = length * type.bytes();
    cl_mem handle =
        Calls.create(
            "clCreateBuffer",
            code -> CL.clCreateBuffer(context, CL.CL_MEM_READ_WRITE, bytes, null, code));
    return new OpenClMemory(handle, type.bytes());
  }

  static OpenClMemory wrap(ElementType<?> type, long length, Object handle) {
    if (!(handle instanceof cl_mem foreign)) {
      throw new IllegalArgumentException("On an OpenCL device the handle must be a cl_mem.");
    }
    long bytes = Query.of(foreign).int64(CL.CL_MEM_SIZE);
    if (bytes < length * type.bytes()) {
      throw new IllegalArgumentException(
          "A cl_mem of " + bytes + " bytes cannot hold " + length + " " + type + "s.");
    }
    return new OpenClMemory(foreign, type.bytes());
  }

  @Override
  public cl_mem handle() {
    return handle;
  }

  int elementBytes() {
    return elementBytes;
  }

  long bytes(long elements) {
    return elements * elementBytes;
  }

  @Override
  public int size() {
    return Sizeof.cl_mem;
  }

  @Override
  public long bits() {
    return handle.getNativePointer();
  }

  @Override
  public void free() {
    Calls.check("clReleaseMemObject", () -> CL.clReleaseMemObject(handle));
  }
}
