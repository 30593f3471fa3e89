package io.kernelflux.stabilizer;

/** A Pauli's expectation value in a stabilizer state. Only one with a phase of i is imaginary. */
public enum Expectation {
  ZERO(0, 0),
  ONE(1, 0),
  I(0, 1),
  MINUS_ONE(-1, 0),
  MINUS_I(0, -1);

  private final int real;
  private final int imaginary;

  Expectation(int real, int imaginary) {
    this.real = real;
    this.imaginary = imaginary;
  }

  /** Returns the real part: -1, 0 or 1. */
  public int real() {
    return real;
  }

  /** Returns the imaginary part: -1, 0 or 1. */
  public int imaginary() {
    return imaginary;
  }

  static Expectation powerOfI(int power) {
    return switch (power) {
      case 0 -> ONE;
      case 1 -> I;
      case 2 -> MINUS_ONE;
      default -> MINUS_I;
    };
  }
}
