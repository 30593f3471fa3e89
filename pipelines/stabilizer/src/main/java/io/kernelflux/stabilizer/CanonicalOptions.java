package io.kernelflux.stabilizer;

import io.kernelflux.LoopStrategy;

/** How to canonicalize. Immutable. */
public final class CanonicalOptions {
  private static final CanonicalOptions DEFAULTS = new CanonicalOptions(true, LoopStrategy.AUTO);

  private final boolean phases;
  private final LoopStrategy strategy;

  private CanonicalOptions(boolean phases, LoopStrategy strategy) {
    this.phases = phases;
    this.strategy = strategy;
  }

  /** Phases on, and the device's fastest loop strategy. */
  public static CanonicalOptions defaults() {
    return DEFAULTS;
  }

  /**
   * Turns the tracking of phases on or off. With it off the letters change as usual, and each
   * position keeps the phase that it came with, which then means nothing.
   */
  public CanonicalOptions withPhases(boolean phases) {
    return new CanonicalOptions(phases, strategy);
  }

  public CanonicalOptions withStrategy(LoopStrategy strategy) {
    return new CanonicalOptions(phases, strategy);
  }

  public boolean phases() {
    return phases;
  }

  public LoopStrategy strategy() {
    return strategy;
  }
}
