package io.kernelflux;

/**
 * A kernel with its size and checked arguments, from {@link Kernel.Grid#with}. Immutable. It leases
 * its {@code IN} buffers to read and the others to write whenever it runs.
 */
public interface Launch {
  Kernel kernel();
}
