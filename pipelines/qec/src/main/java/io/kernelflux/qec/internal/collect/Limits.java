package io.kernelflux.qec.internal.collect;

import io.kernelflux.qec.Tally;

/** When an experiment has had enough: at so many shots or so many errors, whichever comes first. */
public record Limits(long shots, long errors) {
  public Limits {
    if (shots < 1 || errors < 1) {
      throw new IllegalArgumentException(
          "The most %s must be at least 1, not %d."
              .formatted(shots < 1 ? "shots" : "errors", Math.min(shots, errors)));
    }
  }

  public boolean areReachedBy(Tally tally) {
    return tally.shots() >= shots || tally.errors() >= errors;
  }

  /** From 0 to 1. */
  public double progressOf(Tally tally) {
    return Math.min(1, Math.max((double) tally.shots() / shots, (double) tally.errors() / errors));
  }
}
