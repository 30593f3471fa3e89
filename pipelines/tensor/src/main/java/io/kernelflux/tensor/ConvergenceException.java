package io.kernelflux.tensor;

/** An iterative method gave up on input that it should have taken. */
public final class ConvergenceException extends ArithmeticException {
  private static final long serialVersionUID = 1;

  public ConvergenceException(String message) {
    super(message);
  }
}
