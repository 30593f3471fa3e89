package io.kernelflux.qec;

import java.util.HashMap;
import java.util.Map;

/**
 * How an experiment's shots ended: a row of sinter's CSV.
 *
 * @param errors the shots in which an observable was predicted wrongly, or that did not converge
 * @param discards the shots that postselection dropped, which only other programs' files have
 * @param seconds the time that passed while they were taken
 * @param strongId a hash of the circuit, the decoder's settings and the metadata. Tallies with the
 *     same one add up.
 * @param metadata as JSON
 * @param counts further counts, such as {@value #UNCONVERGED}
 */
public record Tally(
    long shots,
    long errors,
    long discards,
    double seconds,
    String decoder,
    String strongId,
    String metadata,
    Map<String, Long> counts) {
  /** The count of those errors for which the decoder found no explanation. */
  public static final String UNCONVERGED = "unconverged";

  /** The normal quantile for 95% confidence. */
  private static final double Z = 1.959964;

  /** A range that holds the true rate in about 95% of experiments. */
  public record Interval(double low, double high) {}

  public Tally {
    counts = Map.copyOf(counts);
    if (errors < 0 || discards < 0 || shots < discards || errors > shots - discards) {
      throw new IllegalArgumentException(
          "%d shots cannot have %d errors and %d discards.".formatted(shots, errors, discards));
    }
    if (!(seconds >= 0 && Double.isFinite(seconds))) {
      throw new IllegalArgumentException("Shots cannot take " + seconds + " seconds.");
    }
  }

  public long unconverged() {
    return counts.getOrDefault(UNCONVERGED, 0L);
  }

  /** The errors for each shot that was kept, or NaN if there is none. */
  public double rate() {
    return (double) errors / (shots - discards);
  }

  /** Wilson's score interval for the rate, which also holds for few errors or none. */
  public Interval interval() {
    double kept = (double) shots - discards;
    double centre = errors + Z * Z / 2;
    double margin = Z * Math.sqrt(errors * (kept - errors) / Math.max(kept, 1) + Z * Z / 4);
    return new Interval(
        errors == 0 ? 0 : (centre - margin) / (kept + Z * Z),
        errors == kept ? 1 : (centre + margin) / (kept + Z * Z));
  }

  /**
   * Adds further shots of the same experiment.
   *
   * @throws IllegalArgumentException if their {@link #strongId} differs
   */
  public Tally plus(Tally more) {
    if (!more.strongId.equals(strongId)) {
      throw new IllegalArgumentException(
          "Only tallies of one experiment add up, but these are of %s and %s."
              .formatted(strongId, more.strongId));
    }
    Map<String, Long> sums = new HashMap<>(counts);
    more.counts.forEach((name, count) -> sums.merge(name, count, Long::sum));
    return new Tally(
        shots + more.shots,
        errors + more.errors,
        discards + more.discards,
        seconds + more.seconds,
        decoder,
        strongId,
        metadata,
        sums);
  }
}
