package io.kernelflux.qec.internal.derivation;

import io.kernelflux.qec.ErrorModel;
import java.util.Arrays;

/** Independent errors, in flat arrays. One with a symptom that is known already merges into it. */
final class Mechanisms {
  private static final int MAX_LENGTH = 1 << 30;

  private int[] targets = new int[64];

  /** Error k has the targets from {@code starts[k]} up to {@code starts[k + 1]}. */
  private int[] starts = new int[17];

  private double[] probabilities = new double[16];
  private int size;

  /** A hash table, at most half full: the hash in the high half, and k + 1 in the low one. */
  private long[] slots = new long[32];

  int size() {
    return size;
  }

  /** Adds an error whose symptom is at the start of the array. */
  void add(double probability, int[] symptom, int length) {
    int hash = hash(symptom, 0, length);
    int slot = hash & (slots.length - 1);
    for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
      int known = (int) slots[slot] - 1;
      if ((int) (slots[slot] >>> Integer.SIZE) == hash && has(known, symptom, length)) {
        double other = probabilities[known];
        probabilities[known] = probability * (1 - other) + other * (1 - probability);
        return;
      }
    }
    append(probability, symptom, 0, length);
    slots[slot] = (long) hash << Integer.SIZE | size;
    if (2 * size > slots.length) {
      slots = new long[checked(2L * slots.length, Long.BYTES)];
      index();
    }
  }

  /** Takes out the errors that flip a detector above this one. The result takes no more errors. */
  Mechanisms removeAbove(int detector) {
    Mechanisms removed = new Mechanisms();
    int count = size;
    size = 0;
    for (int error = 0, from = 0, to; error < count; error++, from = to) {
      to = starts[error + 1];
      Mechanisms home = Symptoms.lastDetector(targets, from, to) > detector ? removed : this;
      home.append(probabilities[error], targets, from, to);
    }
    index();
    return removed;
  }

  void lowerDetectors(int by) {
    targets = Symptoms.lowered(targets, by);
    index();
  }

  /** Arrays that are deeply equal only for the same errors, with detectors counted from a base. */
  Object[] describe(int base) {
    Symptoms.requireRoom(2L * Integer.BYTES * starts[size] + 12L * size);
    return new Object[] {
      Symptoms.lowered(Arrays.copyOf(targets, starts[size]), base),
      Arrays.copyOf(starts, size),
      Arrays.copyOf(probabilities, size)
    };
  }

  /** Adds them to a model whose shifts sum to a base, with the last found first. */
  void addTo(ErrorModel.Builder model, int base) {
    int[] relative = Symptoms.lowered(targets, base);
    for (int error = size - 1; error >= 0; error--) {
      if (probabilities[error] > 0) {
        model.error(probabilities[error], relative, starts[error], starts[error + 1]);
      }
    }
  }

  private boolean has(int error, int[] symptom, int length) {
    return Arrays.equals(targets, starts[error], starts[error + 1], symptom, 0, length);
  }

  private void append(double probability, int[] source, int from, int to) {
    int start = starts[size];
    if (to - from > targets.length - start) {
      targets = Arrays.copyOf(targets, checked(2L * (start + to - from), Integer.BYTES));
    }
    if (size == probabilities.length) {
      probabilities =
          Arrays.copyOf(probabilities, checked(2L * size, Double.BYTES + Integer.BYTES));
      starts = Arrays.copyOf(starts, probabilities.length + 1);
    }
    System.arraycopy(source, from, targets, start, to - from);
    probabilities[size++] = probability;
    starts[size] = start + to - from;
  }

  private void index() {
    Arrays.fill(slots, 0);
    for (int error = 0; error < size; error++) {
      int hash = hash(targets, starts[error], starts[error + 1]);
      int slot = hash & (slots.length - 1);
      while (slots[slot] != 0) {
        slot = (slot + 1) & (slots.length - 1);
      }
      slots[slot] = (long) hash << Integer.SIZE | (error + 1);
    }
  }

  private static int hash(int[] targets, int from, int to) {
    long hash = 0;
    for (int at = from; at < to; at++) {
      hash = (hash + targets[at] + 1) * 0x9E3779B97F4A7C15L;
    }
    return (int) (hash >>> Integer.SIZE);
  }

  private static int checked(long length, int elementBytes) {
    if (length > MAX_LENGTH) {
      throw new IllegalArgumentException(
          "The circuit's error model has over 2^29 targets that do not repeat.");
    }
    Symptoms.requireRoom(length * elementBytes);
    return (int) length;
  }
}
