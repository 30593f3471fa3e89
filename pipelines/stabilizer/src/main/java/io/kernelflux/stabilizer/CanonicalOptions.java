package io.kernelflux.stabilizer;

import io.kernelflux.Demand;
import io.kernelflux.LoopStrategy;
import io.kernelflux.stabilizer.internal.Demands;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How to canonicalize. Immutable. */
public final class CanonicalOptions implements Serializable {
  private static final long serialVersionUID = 1;

  private static final CanonicalOptions DEFAULTS =
      new CanonicalOptions(Form.STANDARD, null, true, LoopStrategy.AUTO);

  private final Form form;
  private final int @Nullable [] qubits;
  private final boolean phases;
  private final LoopStrategy strategy;

  private CanonicalOptions(
      Form form, int @Nullable [] qubits, boolean phases, LoopStrategy strategy) {
    this.form = form;
    this.qubits = qubits;
    this.phases = phases;
    this.strategy = strategy;
  }

  /** The standard form, with phases on and the device's fastest loop strategy. */
  public static CanonicalOptions defaults() {
    return DEFAULTS;
  }

  /** Chooses the form, over all qubits. */
  public CanonicalOptions withForm(Form form) {
    return new CanonicalOptions(form, null, phases, strategy);
  }

  /**
   * Restricts {@link Form#RREF} to these qubits, in this order. Its remaining rows are then
   * identity on all of them. A qubit that is repeated counts once.
   *
   * @throws IllegalArgumentException if the form is another
   */
  public CanonicalOptions withQubits(int... qubits) {
    if (form != Form.RREF) {
      throw new IllegalArgumentException(
          "Only the form RREF can be taken over a list of qubits, but the form is " + form + ".");
    }
    return new CanonicalOptions(form, qubits.clone(), phases, strategy);
  }

  /**
   * Turns the tracking of phases on or off. With it off the letters change as usual, and each
   * position keeps the phase that it came with, which then means nothing.
   */
  public CanonicalOptions withPhases(boolean phases) {
    return new CanonicalOptions(form, qubits, phases, strategy);
  }

  public CanonicalOptions withStrategy(LoopStrategy strategy) {
    return new CanonicalOptions(form, qubits, phases, strategy);
  }

  public Form form() {
    return form;
  }

  /** The list given to {@link #withQubits}, if any. */
  public Optional<int[]> qubits() {
    return Optional.ofNullable(qubits).map(int[]::clone);
  }

  public boolean phases() {
    return phases;
  }

  public LoopStrategy strategy() {
    return strategy;
  }

  /** Estimates what canonicalizing a dense tableau of this shape asks of a device. */
  public Demand demandOf(int rows, int width) {
    return Demands.toCanonicalize(rows, width).drivenBy(strategy);
  }
}
