package io.kernelflux.internal.runtime;

/**
 * How long an atomic barrier's first group waits for the others to start. Some drivers never run as
 * many groups as they have processors, and a wait in vain would then be most of every chunk.
 */
final class Patience {
  private static final int MOST_OVER_LEAST = 64;

  private final int most;
  private int spins;

  Patience(int most) {
    this.most = most;
    this.spins = most;
  }

  int spins() {
    return spins;
  }

  void pollEnded(boolean allCame) {
    spins = allCame ? most : Math.max(spins / 2, most / MOST_OVER_LEAST);
  }
}
