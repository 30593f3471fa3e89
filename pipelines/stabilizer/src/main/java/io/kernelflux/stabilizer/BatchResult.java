package io.kernelflux.stabilizer;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import reactor.core.Exceptions;

/** What became of one tableau in {@link Stabilizers#canonicalizeAll}: its form, or its error. */
public final class BatchResult {
  private final Tableau input;
  private final @Nullable CanonicalForm form;
  private final @Nullable Throwable error;

  private BatchResult(Tableau input, @Nullable CanonicalForm form, @Nullable Throwable error) {
    this.input = input;
    this.form = form;
    this.error = error;
  }

  static BatchResult of(Tableau input, CanonicalForm form) {
    return new BatchResult(input, form, null);
  }

  static BatchResult failed(Tableau input, Throwable error) {
    return new BatchResult(input, null, error);
  }

  public Tableau input() {
    return input;
  }

  /** Is empty if the tableau failed. */
  public Optional<CanonicalForm> form() {
    return Optional.ofNullable(form);
  }

  /** What {@link Stabilizers#canonicalize} signals for this tableau, if it failed. */
  public Optional<Throwable> error() {
    return Optional.ofNullable(error);
  }

  /** Returns the form or throws the error, so mapping with it ends a batch at its first failure. */
  public CanonicalForm orElseThrow() {
    return form().orElseThrow(() -> Exceptions.propagate(error().orElseThrow()));
  }

  @Override
  public String toString() {
    return form != null ? form.toString() : "failed: " + error;
  }
}
