package io.kernelflux.dec.internal.run;

/**
 * When a simulation's steps and snapshots fall. A <em>tick</em> is a time of dt, counted from the
 * start. Times are worked out from whole multiples of dt, so those of a resumed run have the bits
 * of an unbroken one's.
 *
 * @param ticks how long it lasts
 * @param every snapshots fall where the time is a multiple of so many dt
 * @param firstStep how many steps came before the start
 */
public record Schedule(double dt, long ticks, long every, long firstStep, double firstTime) {
  /** The time at some share of the way from a tick to the next. */
  public double time(long tick, double share) {
    long before = ticksBefore();
    return firstTime - before * dt + ((double) before + tick + share) * dt;
  }

  /** The tick of the first snapshot after this one. */
  long nextSnapshot(long tick) {
    long sinceMultiple = Math.floorMod(ticksBefore() + tick, every);
    long wait = every == Long.MAX_VALUE ? every : every - sinceMultiple;
    return tick + Math.min(wait, ticks - tick);
  }

  private long ticksBefore() {
    return Math.round(firstTime / dt);
  }
}
