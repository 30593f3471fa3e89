package io.kernelflux.stabilizer;

import java.util.OptionalInt;

/**
 * The magnitude of two pure states' inner product, which is 0 or 2<sup>-k/2</sup>.
 *
 * @param k empty if the states are orthogonal; QuantumClifford.jl's {@code logdot}
 */
public record InnerProduct(OptionalInt k) {
  /** Returns the magnitude itself. It underflows to 0 beyond a k of about 2,150. */
  public double magnitude() {
    return k.isPresent() ? Math.pow(2, -k.getAsInt() / 2.0) : 0;
  }
}
