package io.kernelflux.stabilizer;

import java.util.OptionalInt;

/**
 * The magnitude of two pure states' inner product, which is 0 or 2<sup>-k/2</sup>.
 *
 * @param k empty if the states are orthogonal; QuantumClifford.jl's {@code logdot}
 */
public record InnerProduct(OptionalInt k) {
  /**
   * Returns the magnitude itself, which is 0 only for orthogonal states.
   *
   * @throws ArithmeticException if k is over 2,044, so that a {@code double} cannot hold it
   */
  public double magnitude() {
    if (k.orElse(0) > -2 * Double.MIN_EXPONENT) {
      throw new ArithmeticException(
          "The magnitude 2^(-%s/2) is too small for a double. Use k().".formatted(k.getAsInt()));
    }
    return k.isPresent() ? Math.pow(2, -k.getAsInt() / 2.0) : 0;
  }
}
