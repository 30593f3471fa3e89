package io.kernelflux.dec;

/** A simulation in which a field became NaN or infinite, or changed too fast for any step. */
public final class SimulationException extends ArithmeticException {
  private static final long serialVersionUID = 1;

  private final long step;
  private final String field;

  public SimulationException(String message, long step, String field) {
    super(message);
    this.step = step;
    this.field = field;
  }

  /** The step that failed. The first is 1. */
  public long step() {
    return step;
  }

  /** The name of the first field to fail. */
  public String field() {
    return field;
  }
}
