package io.kernelflux.tensor.internal.kernel;

import io.kernelflux.tensor.Complex;
import java.util.Arrays;

/** Where a kernel's value goes: {@code target = beta * target + alpha * value}. */
public record Update(DeviceData target, Complex alpha, Complex beta) {
  public static Update overwriting(DeviceData target) {
    return new Update(target, Complex.ONE, Complex.ZERO);
  }

  /** A kernel's own arguments, followed by the five that every updating kernel ends with. */
  Object[] after(Object... own) {
    Object[] all = Arrays.copyOf(own, own.length + 5);
    all[own.length] = real(alpha.re());
    all[own.length + 1] = real(alpha.im());
    all[own.length + 2] = real(beta.re());
    all[own.length + 3] = real(beta.im());
    all[own.length + 4] = target.buffer();
    return all;
  }

  /** A number as the argument for a {@code REAL}. */
  Object real(double value) {
    if (target.type().isSinglePrecision()) {
      return (float) value;
    }
    return value;
  }
}
