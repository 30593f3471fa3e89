package io.kernelflux;

/** A lease was refused: it was not to be waited for, or waiting for it could deadlock or did. */
public final class LeaseException extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  public LeaseException(String message) {
    super(message);
  }
}
