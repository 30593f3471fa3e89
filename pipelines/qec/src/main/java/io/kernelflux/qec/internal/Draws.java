package io.kernelflux.qec.internal;

/** The random numbers that this pipeline's kernels share. */
public final class Draws {
  /** The resource that defines the kernel function {@code draw}. */
  public static final String FILE = "/io/kernelflux/qec/internal/draw.kernel";

  private Draws() {}
}
