package io.kernelflux.dec;

/**
 * A linear solve that did not converge: the geometric star of a dual 1-form, or a Poisson solve.
 */
public final class SolverException extends ArithmeticException {
  private static final long serialVersionUID = 1;

  public SolverException(String message) {
    super(message);
  }
}
