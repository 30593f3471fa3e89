package io.kernelflux.conformance;

import io.kernelflux.DeviceUnavailableException;

/** The topics in which an OpenCL CPU would otherwise get other kernels or layouts than a GPU. */
abstract class GpuKernelSuite extends DeviceFixture
    implements BatchTests, CircuitTests, LargeStateTests, ReductionTests, StabilizerTests {
  @Override
  void whenAbsent(DeviceUnavailableException absence) {
    Requirement.OPENCL.skipOrFail(absence);
  }
}
