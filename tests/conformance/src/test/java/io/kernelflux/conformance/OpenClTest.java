package io.kernelflux.conformance;

/** Puts the suite for OpenCL among these tests, so that it runs beside the simulator's. */
class OpenClTest extends OpenClConformance {}
