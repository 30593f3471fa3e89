package io.kernelflux.benchmarks.suite;

/** The kinds of worker process. */
public enum Runner {
  /** Java with the Vector API. */
  JAVA,
  HALF_WIDTH,
  NO_VECTOR_API,
  /** Pinned, so that work outside the device's threads counts in full. */
  ONE_CORE,
  /** A heap of 1 GiB. */
  SMALL_HEAP,
  M4RI,
  STIM,
  SCIKIT_FEM,
  /** Makes meshes, and is no peer. */
  GMSH,
  /** Table lookups, and the clock. */
  LIMITS;

  boolean needsWarmUp() {
    return this != M4RI && this != STIM && this != SCIKIT_FEM && this != GMSH && this != LIMITS;
  }
}
