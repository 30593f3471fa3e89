package io.kernelflux.qec;

/**
 * A batch of shots, as a decoder and its judge see them.
 *
 * @param detectors which detectors differ from those of a run without noise
 * @param observables which observables do, in the same shots
 */
public record Detections(Shots detectors, Shots observables) {
  public Detections {
    if (detectors.count() != observables.count()) {
      throw new IllegalArgumentException(
          "The detectors are %s, but the observables %s.".formatted(detectors, observables));
    }
  }

  /** Each shot's detectors, followed by its observables. */
  public Shots joined() {
    int width = Math.addExact(detectors.width(), observables.width());
    int stride = Shots.wordsPerShot(width);
    int head = Shots.wordsPerShot(detectors.width());
    long[] words = new long[Math.multiplyExact(detectors.count(), stride)];
    for (int shot = 0; shot < detectors.count(); shot++) {
      System.arraycopy(detectors.words(), shot * head, words, shot * stride, head);
      for (int observable = 0; observable < observables.width(); observable++) {
        int bit = detectors.width() + observable;
        words[shot * stride + bit / 64] |= observables.get(shot, observable) ? 1L << bit : 0;
      }
    }
    return new Shots(detectors.count(), width, words);
  }
}
