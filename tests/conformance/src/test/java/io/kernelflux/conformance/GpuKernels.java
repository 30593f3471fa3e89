package io.kernelflux.conformance;

/** The topics in which an OpenCL CPU would otherwise get other kernels or layouts than a GPU. */
interface GpuKernels
    extends BatchTests, CircuitTests, LargeStateTests, QecTests, ReductionTests, StabilizerTests {}
