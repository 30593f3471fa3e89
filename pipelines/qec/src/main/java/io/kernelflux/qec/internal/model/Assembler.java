package io.kernelflux.qec.internal.model;

import io.kernelflux.internal.host.Heap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Collects a block's instructions. It alone holds a model's rules and limits: a method that finds
 * one broken throws {@link IllegalArgumentException}, and adds nothing.
 */
public final class Assembler {
  static final int MAX_DETECTORS = Block.OBSERVABLE;
  static final int MAX_OBSERVABLES = 1 << 20;
  static final int MAX_COORDINATES = 255;
  private static final int MAX_DEPTH = 100;
  private static final long MAX_SIZE = 1L << 62;
  private static final int SMALL_ARRAY = 1 << 16;

  private final List<String> tags = new ArrayList<>();
  private final List<Block.Repeat> repeats = new ArrayList<>();
  private int[] code = new int[16];
  private double[] numbers = new double[4];
  private int codeLength;
  private int numbersLength;
  private String nextTag = "";

  private int detectors;
  private int observables;
  private int shift;
  private long errors;
  private long size;
  private int depth;

  /** Tags the next instruction. */
  public void tag(String tag) {
    nextTag = tag;
  }

  public void error(double probability, int[] targets, int from, int to) {
    Objects.checkFromToIndex(from, to, targets.length);
    if (!(probability >= 0 && probability <= 1)) {
      throw new IllegalArgumentException(
          "An error's probability is from 0 to 1, not %s.".formatted(probability));
    }
    int lastDetector = -1;
    int lastObservable = -1;
    for (int i = from; i < to; i++) {
      int target = targets[i];
      if (target >= Block.OBSERVABLE) {
        lastObservable = Math.max(lastObservable, target - Block.OBSERVABLE);
      } else if (target != Block.SEPARATOR) {
        lastDetector = Math.max(lastDetector, requireIndex(target, "detector"));
      } else if (i == from || i == to - 1 || targets[i - 1] == Block.SEPARATOR) {
        throw new IllegalArgumentException("A '^' stands between two targets.");
      }
    }
    int detectorsAfter = detectorsWith(lastDetector + 1L);
    int observablesAfter = observablesWith(lastObservable);
    begin(Kind.ERROR, 1, to - from);
    numbers[numbersLength++] = probability + 0.0; // Adding 0 makes -0.0 equal to 0.0.
    System.arraycopy(targets, from, code, codeLength, to - from);
    codeLength += to - from;
    detectors = detectorsAfter;
    observables = observablesAfter;
    errors++;
  }

  public void detector(int detector, double... coordinates) {
    int after = detectorsWith(requireIndex(detector, "detector") + 1L);
    add(Kind.DETECTOR, coordinates, detector);
    detectors = after;
  }

  public void observable(int observable) {
    int after = observablesWith(requireIndex(observable, "observable"));
    add(Kind.LOGICAL_OBSERVABLE, new double[0], Block.OBSERVABLE + observable);
    observables = after;
  }

  public void shift(int count, double... coordinates) {
    int after = requireDetectors((long) shift + requireIndex(count, "shift"));
    add(Kind.SHIFT_DETECTORS, coordinates, count);
    shift = after;
  }

  public void repeat(long times, Block body) {
    Totals once = body.totals();
    requireDepth(once.depth() + 1);
    if (times < 0) {
      throw new IllegalArgumentException("A block cannot be repeated " + times + " times.");
    }
    if (times > (MAX_SIZE - size) / (once.size() + 1)) {
      throw new IllegalArgumentException(
          "With its repeats, a model has at most 2^62 instructions and targets.");
    }
    long shifts = Math.min(times, MAX_DETECTORS + 1L) * once.shift();
    int shiftAfter = requireDetectors(shift + shifts);
    boolean hasDetectors = times > 0 && once.detectors() > 0;
    int detectorsAfter = detectorsWith(hasDetectors ? shifts - once.shift() + once.detectors() : 0);
    begin(Kind.REPEAT, 0, 0);
    repeats.add(new Block.Repeat(times, body));
    shift = shiftAfter;
    detectors = detectorsAfter;
    observables = Math.max(observables, once.observables());
    errors += times * once.errors();
    size += times * (once.size() + 1);
    depth = Math.max(depth, once.depth() + 1);
  }

  /** Adds all of a block. If that breaks a limit, the instructions before the breach stay. */
  public void append(Block block) {
    for (Block.Walk at = block.walk(); at.next(); ) {
      int[] targets = at.targets();
      tag(at.tag());
      switch (at.kind()) {
        case ERROR -> error(at.numbers()[0], targets, 0, targets.length);
        case DETECTOR -> detector(targets[0], at.numbers());
        case LOGICAL_OBSERVABLE -> observable(targets[0] - Block.OBSERVABLE);
        case SHIFT_DETECTORS -> shift(targets[0], at.numbers());
        case REPEAT -> repeat(at.repeat().times(), at.repeat().body());
      }
    }
  }

  /** Declares the last detector and the last observable of so many, unless they are named. */
  public void widenTo(int detectorCount, int observableCount) {
    if (detectors < detectorCount) {
      detector(detectorCount - 1 - shift);
    }
    if (observables < observableCount) {
      observable(observableCount - 1);
    }
  }

  public Block build() {
    requireRoom((long) codeLength * Integer.BYTES + (long) numbersLength * Double.BYTES);
    return new Block(
        Arrays.copyOf(code, codeLength),
        Arrays.copyOf(numbers, numbersLength),
        List.copyOf(tags),
        List.copyOf(repeats),
        new Totals(detectors, observables, shift, errors, size, depth));
  }

  static void requireDepth(int depth) {
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException("Blocks are nested at most " + MAX_DEPTH + " deep.");
    }
  }

  /** The length that an array grows to, which is refused if the heap has no room for it. */
  static int grown(long needed, int elementBytes) {
    long length = needed + needed / 2;
    if (length > Heap.MAX_ARRAY_LENGTH) {
      throw new IllegalArgumentException("As written, a model has at most 2^30 targets.");
    }
    requireRoom(length * elementBytes);
    return (int) length;
  }

  private void add(Kind kind, double[] coordinates, int target) {
    if (coordinates.length > MAX_COORDINATES) {
      throw new IllegalArgumentException("There are at most " + MAX_COORDINATES + " coordinates.");
    }
    for (double coordinate : coordinates) {
      if (!Double.isFinite(coordinate)) {
        throw new IllegalArgumentException("A coordinate is finite, not " + coordinate + ".");
      }
    }
    begin(kind, coordinates.length, 1);
    for (double coordinate : coordinates) {
      numbers[numbersLength++] = coordinate + 0.0;
    }
    code[codeLength++] = target;
  }

  /** Writes an instruction's header, and makes room for its numbers and targets. */
  @SuppressWarnings("EnumOrdinal") // The code is never stored, so any order of the kinds will do.
  private void begin(Kind kind, int numberCount, int targetCount) {
    if (codeLength + 2L + targetCount > code.length) {
      code = Arrays.copyOf(code, grown(codeLength + 2L + targetCount, Integer.BYTES));
    }
    if (numbersLength + numberCount > numbers.length) {
      numbers = Arrays.copyOf(numbers, grown((long) numbersLength + numberCount, Double.BYTES));
    }
    int header = kind.ordinal() | (numberCount << Block.NUMBERS_SHIFT);
    if (!nextTag.isEmpty()) {
      header |= Block.TAGGED;
      tags.add(nextTag);
      nextTag = "";
    }
    code[codeLength++] = header;
    code[codeLength++] = targetCount;
    size += 1L + targetCount;
  }

  /** The count of detectors, once so many beyond the present shift have been named. */
  private int detectorsWith(long count) {
    return count == 0 ? detectors : Math.max(detectors, requireDetectors(shift + count));
  }

  private int observablesWith(int observable) {
    if (observable >= MAX_OBSERVABLES) {
      throw new IllegalArgumentException("A model has at most 2^20 observables.");
    }
    return Math.max(observables, observable + 1);
  }

  private static int requireDetectors(long count) {
    if (count > MAX_DETECTORS) {
      throw new IllegalArgumentException(
          "With its shifts and repeats, a model has at most 2^30 detectors.");
    }
    return (int) count;
  }

  private static int requireIndex(int index, String what) {
    if (index < 0) {
      throw new IllegalArgumentException("No %s is negative, as %s is.".formatted(what, index));
    }
    return index;
  }

  private static void requireRoom(long bytes) {
    if (bytes > SMALL_ARRAY && !Heap.hasRoomFor(bytes)) {
      throw new IllegalArgumentException(
          "This error model needs another " + Heap.lackOfRoomFor(bytes));
    }
  }
}
