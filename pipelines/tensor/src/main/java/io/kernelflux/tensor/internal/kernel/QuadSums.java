package io.kernelflux.tensor.internal.kernel;

/**
 * Overwrites one repeat of a real target with the sum of its terms, with no staging. It goes by
 * quads, which are four neighbours in a source. The last on an axis may overlap the one before it.
 */
interface QuadSums {
  int QUAD = 4;

  void write(Terms terms, int first, int pitch);
}
