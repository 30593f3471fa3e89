package io.kernelflux.dec;

/**
 * A field that an expression only multiplies, from {@link Dec#eigen}.
 *
 * @param field the integral of its square is 1, and its largest value is positive
 */
public record Mode(double eigenvalue, Field field) {
  /**
   * How far a search for modes has come.
   *
   * @param solves the linear solves so far, which take most of its time
   * @param converged how many of the modes are within the tolerance
   * @param fraction how many of the tolerance's digits the modes have reached, from 0 to 1
   */
  public record Progress(int solves, int converged, double fraction) {}
}
