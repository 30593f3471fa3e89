package io.kernelflux.qec.internal.model;

import io.kernelflux.internal.host.Heap;
import java.util.Arrays;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A model without repeats or shifts, in which no two errors have the same symptoms. */
public final class Unrolled {
  /** A bound on what an instruction or a target takes, with its share of a map's entry. */
  private static final int BYTES_FOR_EACH = 48;

  private static final long MAX_SIZE = 1L << 30;

  private final NavigableMap<int[], Double> errors = new TreeMap<>(Arrays::compare);
  private final Assembler declarations = new Assembler();
  private final double[] origin = new double[Assembler.MAX_COORDINATES];
  private final Totals totals;
  private int shift;

  /**
   * Runs a model.
   *
   * @throws IllegalArgumentException if the result might not fit the heap
   */
  public Unrolled(Block model) {
    totals = model.totals();
    if (totals.size() > MAX_SIZE) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT,
              "With its repeats, this error model has %,d instructions and targets. At most 2^30"
                  + " can be unrolled.",
              totals.size()));
    }
    if (!Heap.hasRoomFor(totals.size() * BYTES_FOR_EACH)) {
      throw new IllegalArgumentException(
          "Unrolled, this error model takes up to "
              + Heap.lackOfRoomFor(totals.size() * BYTES_FOR_EACH));
    }
    run(model);
    errors.entrySet().removeIf(error -> error.getKey().length == 0 || error.getValue() == 0);
  }

  /** The probability of each list of symptoms: rising detectors, then rising observables. */
  public NavigableMap<int[], Double> errors() {
    return errors;
  }

  public Block toBlock() {
    Assembler flat = new Assembler();
    errors.forEach((symptoms, chance) -> flat.error(chance, symptoms, 0, symptoms.length));
    flat.append(declarations.build());
    flat.widenTo(totals.detectors(), totals.observables());
    return flat.build();
  }

  public static int[] detectorsIn(int[] symptoms) {
    return Arrays.stream(symptoms).filter(target -> target < Block.OBSERVABLE).toArray();
  }

  public static int[] observablesIn(int[] symptoms) {
    return Arrays.stream(symptoms).map(t -> t - Block.OBSERVABLE).filter(k -> k >= 0).toArray();
  }

  private void run(Block block) {
    for (Block.Walk at = block.walk(); at.next(); ) {
      double[] numbers = at.numbers();
      int[] targets = at.targets();
      switch (at.kind()) {
        case ERROR -> errors.merge(symptoms(targets), numbers[0], Unrolled::exactlyOne);
        case DETECTOR -> {
          Arrays.setAll(numbers, axis -> origin[axis] + numbers[axis]);
          declarations.tag(at.tag());
          declarations.detector(shift + targets[0], numbers);
        }
        case LOGICAL_OBSERVABLE -> {
          declarations.tag(at.tag());
          declarations.observable(targets[0] - Block.OBSERVABLE);
        }
        case SHIFT_DETECTORS -> {
          shift += targets[0];
          for (int axis = 0; axis < numbers.length; axis++) {
            origin[axis] += numbers[axis];
          }
        }
        case REPEAT -> {
          for (long turn = 0; turn < at.repeat().times(); turn++) {
            run(at.repeat().body());
          }
        }
      }
    }
  }

  /** The targets that an error names an odd number of times, shifted and in rising order. */
  private int[] symptoms(int[] targets) {
    Arrays.sort(targets);
    int count = 0;
    for (int target : targets) {
      int symptom = target < Block.OBSERVABLE ? shift + target : target;
      if (count > 0 && targets[count - 1] == symptom) {
        count--;
      } else if (target != Block.SEPARATOR) {
        targets[count++] = symptom;
      }
    }
    return Arrays.copyOf(targets, count);
  }

  private static double exactlyOne(double p, double q) {
    return p * (1 - q) + q * (1 - p);
  }
}
