package io.kernelflux.cuda.internal;

import jcuda.driver.CUdeviceptr;

/** A pointer whose value can be read, which JCuda allows only to subclasses. */
final class DevicePointer extends CUdeviceptr {
  DevicePointer() {}

  DevicePointer(CUdeviceptr other) {
    super(other);
  }

  long address() {
    return getNativePointer() + getByteOffset();
  }
}
