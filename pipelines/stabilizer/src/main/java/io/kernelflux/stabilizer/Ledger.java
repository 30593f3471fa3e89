package io.kernelflux.stabilizer;

import io.kernelflux.stabilizer.internal.simulation.Coins;

/**
 * The {@link History} of a tableau on a device. It is read and changed only by operations that hold
 * the tableau exclusively. A cancelled one may have lost that hold when its result comes, so a
 * result counts only if nothing has changed since the operation began.
 */
final class Ledger {
  private History history;
  private long changes;
  private boolean counts;

  Ledger(History start) {
    history = start;
    counts = start.collapses() > 0;
  }

  synchronized History history() {
    return history;
  }

  /** Comes before a check, or a write that can make valid rows invalid. Returns a mark. */
  synchronized long doubt() {
    history = history.doubted();
    return ++changes;
  }

  synchronized void confirm(long mark) {
    replace(mark, new History(true, history.collapses()));
  }

  synchronized void replace(long mark, History next) {
    if (changes == mark) {
      history = next;
    }
  }

  /** Returns the key for the next so many coins of a seed, which no later call gets again. */
  synchronized long takeCoins(long seed, int coins) {
    long key = Coins.key(seed, history.collapses());
    history = new History(history.valid(), history.collapses() + coins);
    changes++;
    return key;
  }

  /** Comes when a measurement is subscribed, before it has its turn. */
  synchronized void startCounting() {
    counts = true;
  }

  /** Whether a download has a count of measurements to take along. */
  synchronized boolean counts() {
    return counts;
  }
}
