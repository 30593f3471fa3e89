package io.kernelflux.stabilizer.internal.simulation;

import io.kernelflux.internal.host.VectorSupport;

/**
 * The twins' inner loops. A qubit is given by where its x bits begin in one band of the columns.
 */
interface BandMath {
  BandMath CHOSEN =
      VectorSupport.isCompiled() && VectorBandMath.hasVectorUnit()
          ? new VectorBandMath()
          : new PlainBandMath();

  /** Whether no row of the band has a letter on the qubit. */
  boolean isIdentity(long[] columns, int at);

  void hadamard(long[] columns, int at, int exponents);

  /** Turns the letter whose bits are at {@code from} into Y, by adding them to the other side. */
  void toY(long[] columns, int from, int to, int exponents);

  /** Negates the rows whose bits are at {@code rows}. */
  void negate(long[] columns, int rows, int exponents);

  void cx(long[] columns, int control, int target);

  /**
   * Multiplies rows by a pivot's letters, and negates those whose x meets its z an odd number of
   * times.
   *
   * @param band where the band begins
   * @param targets masks the rows, from {@code targetsAt}
   * @param letters the first {@code count} are 4 * qubit + 2 * z + x
   */
  void multiply(
      long[] columns,
      int band,
      int exponents,
      long[] targets,
      int targetsAt,
      int[] letters,
      int count);
}
