package io.kernelflux.cuda.internal;

import static io.kernelflux.cuda.internal.CudaErrors.check;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemFree;

import io.kernelflux.ElementType;
import io.kernelflux.internal.spi.Memory;
import jcuda.driver.CUdeviceptr;

/** One allocation of device memory. */
final class CudaMemory implements Memory {
  private final DevicePointer start = new DevicePointer();
  private final int elementBytes;

  /** Blocking. */
  CudaMemory(ElementType<?> type, long length) {
    elementBytes = type.bytes();
    check("cuMemAlloc", cuMemAlloc(start, bytes(length)));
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

  @Override
  public void free() {
    check("cuMemFree", cuMemFree(start));
  }

  /** JCuda shows a pointer's value only to subclasses. */
  private static final class DevicePointer extends CUdeviceptr {
    long address() {
      return getNativePointer();
    }
  }
}
