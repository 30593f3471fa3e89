package io.kernelflux.dec;

/** A linear solve that did not converge, or a Poisson problem that has no solution. */
public final class SolverException extends ArithmeticException {
  private static final long serialVersionUID = 1;

  public SolverException(String message) {
    super(message);
  }
}
