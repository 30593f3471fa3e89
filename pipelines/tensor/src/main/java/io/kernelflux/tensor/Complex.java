package io.kernelflux.tensor;

/** A complex number. */
public record Complex(double re, double im) {
  public static final Complex ZERO = new Complex(0, 0);
  public static final Complex ONE = new Complex(1, 0);

  /** The number of modulus 1 at this angle, in radians. */
  public static Complex phase(double angle) {
    return new Complex(Math.cos(angle), Math.sin(angle));
  }

  public Complex plus(Complex other) {
    return new Complex(re + other.re, im + other.im);
  }

  public Complex times(Complex other) {
    return new Complex(re * other.re - im * other.im, re * other.im + im * other.re);
  }

  public Complex times(double factor) {
    return new Complex(re * factor, im * factor);
  }

  public Complex conjugate() {
    return new Complex(re, -im);
  }

  public double abs() {
    return Math.hypot(re, im);
  }

  /** As in JSON: {@code [re, im]}. */
  @Override
  public String toString() {
    return "[" + re + ", " + im + "]";
  }
}
