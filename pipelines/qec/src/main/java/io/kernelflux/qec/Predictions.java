package io.kernelflux.qec;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * What a {@link Decoder} makes of a batch of shots.
 *
 * @param observables for each shot, the observables that it believes to be flipped. They are all 0
 *     if the shot did not converge.
 * @param unconverged for each shot one bit, which is 1 if no errors were found that explain it
 */
public record Predictions(Shots observables, Shots unconverged) {
  /** Returns each shot's predictions, followed by its bit of {@link #unconverged}. */
  public Shots joined() {
    return new Detections(observables, unconverged).joined();
  }

  /** Returns how many shots did not converge. */
  public int unconvergedCount() {
    return (int) Arrays.stream(unconverged.words()).sum();
  }

  /**
   * Returns how many shots did not converge, or have an observable that was predicted wrongly.
   *
   * @throws IllegalArgumentException unless {@code actual} has as many shots and observables
   */
  public int failures(Shots actual) {
    if (actual.count() != observables.count() || actual.width() != observables.width()) {
      throw new IllegalArgumentException(
          "The predictions are %s, but the observables are %s.".formatted(observables, actual));
    }
    return (int)
        IntStream.range(0, actual.count())
            .filter(
                shot ->
                    unconverged.get(shot, 0) || !observables.shot(shot).equals(actual.shot(shot)))
            .count();
  }
}
