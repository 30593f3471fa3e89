package io.kernelflux.stabilizer;

/**
 * What is known of a state beyond its rows.
 *
 * @param valid whether the rows are certain to be valid, so that they need no check
 * @param collapses how many measurements and resets it has been through, each of which used a coin
 */
record History(boolean valid, long collapses) {
  static final History UNKNOWN = new History(false, 0);

  History doubted() {
    return new History(false, collapses);
  }
}
