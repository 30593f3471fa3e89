package io.kernelflux.cuda.internal;

import static io.kernelflux.cuda.internal.CudaErrors.check;
import static jcuda.driver.CUresult.CUDA_ERROR_INVALID_VALUE;
import static jcuda.driver.CUresult.CUDA_ERROR_NOT_FOUND;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuMemGetAddressRange;

import io.kernelflux.ElementType;
import io.kernelflux.internal.spi.Memory;
import jcuda.driver.CUdeviceptr;

/** A range of device memory. */
final class CudaMemory implements Memory {
  private final DevicePointer start;
  private final int elementBytes;

  private CudaMemory(DevicePointer start, ElementType<?> type) {
    this.start = start;
    this.elementBytes = type.bytes();
  }

  /** Blocking. */
  static CudaMemory allocate(ElementType<?> type, long length) {
    DevicePointer start = new DevicePointer();
    check("cuMemAlloc", () -> cuMemAlloc(start, length * type.bytes()));
    return new CudaMemory(start, type);
  }

  /** Checks what it can, since one bad access by a kernel ends the process's use of CUDA. */
  static CudaMemory wrap(ElementType<?> type, long length, Object handle) {
    if (!(handle instanceof CUdeviceptr foreign)) {
      throw new IllegalArgumentException(
          "On a CUDA device the handle must be a CUdeviceptr, not a %s."
              .formatted(handle.getClass().getTypeName()));
    }
    DevicePointer start = new DevicePointer(foreign);
    if (start.address() == 0 || start.address() % type.bytes() != 0) {
      throw new IllegalArgumentException(
          "A pointer to %ss must be a multiple of %d other than zero, but is 0x%x."
              .formatted(type, type.bytes(), start.address()));
    }
    long room = roomAt(start);
    if (length > room / type.bytes()) {
      throw new IllegalArgumentException(
          "The allocation ends %d bytes after the pointer, so it cannot hold %d %ss."
              .formatted(room, length, type));
    }
    return new CudaMemory(start, type);
  }

  /** The driver promises to know the extent only of what cuMemAlloc made. */
  private static long roomAt(DevicePointer start) {
    DevicePointer base = new DevicePointer();
    long[] bytes = {0};
    int result = CudaErrors.codeOf(() -> cuMemGetAddressRange(base, bytes, start));
    if (result == CUDA_ERROR_NOT_FOUND || result == CUDA_ERROR_INVALID_VALUE) {
      return Long.MAX_VALUE;
    }
    CudaErrors.requireSuccess("cuMemGetAddressRange", result);
    return base.address() + bytes[0] - start.address();
  }

  long address() {
    return start.address();
  }

  CUdeviceptr at(long offset) {
    return start.withByteOffset(bytes(offset));
  }

  long bytes(long elements) {
    return elements * elementBytes;
  }

  /** A copy, since JCuda's calls can overwrite a pointer. */
  @Override
  public CUdeviceptr handle() {
    return at(0);
  }

  @Override
  public void free() {
    check("cuMemFree", () -> cuMemFree(start));
  }
}
