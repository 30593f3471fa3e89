package io.kernelflux.tensor.internal.dense;

import io.kernelflux.tensor.ConvergenceException;
import java.util.Locale;

/** Why a matrix has no result, in words that lack a subject: only the caller knows its sector. */
public final class BlockException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final boolean isBadInput;

  /** For a matrix that does not suit the operation. */
  public BlockException(String predicate, Object... values) {
    this(true, String.format(Locale.ROOT, predicate, values));
  }

  private BlockException(boolean isBadInput, String predicate) {
    super(predicate);
    this.isBadInput = isBadInput;
  }

  static BlockException notConverged(String library) {
    return new BlockException(false, "did not converge in " + library + ".");
  }

  /** The error for the user. */
  public RuntimeException about(String subject) {
    String message = subject + " " + getMessage();
    return isBadInput ? new IllegalArgumentException(message) : new ConvergenceException(message);
  }
}
