package io.kernelflux.qec.internal.model;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An immutable list of instructions, in a few flat arrays. A repeated block is stored once.
 *
 * <p>An instruction's code is a header, its count of targets, and the targets. The header has the
 * kind, whether there is a tag, and the count of numbers. Numbers, tags and repeats lie in lists of
 * their own, in the order of the instructions.
 */
public final class Block {
  /** The bit that makes a target an observable. Detectors are below it. */
  public static final int OBSERVABLE = 1 << 30;

  public static final int SEPARATOR = -1;

  static final int TAGGED = 8;
  static final int NUMBERS_SHIFT = 4;

  private static final Kind[] KINDS = Kind.values();

  record Repeat(long times, Block body) {}

  private final int[] code;
  private final double[] numbers;
  private final List<String> tags;
  private final List<Repeat> repeats;
  private final Totals totals;

  Block(int[] code, double[] numbers, List<String> tags, List<Repeat> repeats, Totals totals) {
    this.code = code;
    this.numbers = numbers;
    this.tags = tags;
    this.repeats = repeats;
    this.totals = totals;
  }

  public Totals totals() {
    return totals;
  }

  Walk walk() {
    return new Walk();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Block that
        && Arrays.equals(code, that.code)
        && Arrays.equals(numbers, that.numbers)
        && tags.equals(that.tags)
        && repeats.equals(that.repeats);
  }

  @Override
  public int hashCode() {
    return Objects.hash(Arrays.hashCode(code), Arrays.hashCode(numbers), tags, repeats);
  }

  /** Stands on one instruction after another, and does not enter repeated blocks. */
  final class Walk {
    private int header;
    private int firstTarget;
    private int codeEnd;
    private int numbersEnd;
    private int tagsEnd;
    private int repeatsEnd;

    boolean next() {
      if (codeEnd == code.length) {
        return false;
      }
      header = code[codeEnd];
      firstTarget = codeEnd + 2;
      codeEnd = firstTarget + code[codeEnd + 1];
      numbersEnd += header >>> NUMBERS_SHIFT;
      tagsEnd += (header & TAGGED) == 0 ? 0 : 1;
      repeatsEnd += kind() == Kind.REPEAT ? 1 : 0;
      return true;
    }

    Kind kind() {
      return KINDS[header & (TAGGED - 1)];
    }

    String tag() {
      return (header & TAGGED) == 0 ? "" : tags.get(tagsEnd - 1);
    }

    /** An error's probability, or coordinates. */
    double[] numbers() {
      return Arrays.copyOfRange(numbers, numbersEnd - (header >>> NUMBERS_SHIFT), numbersEnd);
    }

    /** A shift's one target is its count of detectors. */
    int[] targets() {
      return Arrays.copyOfRange(code, firstTarget, codeEnd);
    }

    Repeat repeat() {
      return repeats.get(repeatsEnd - 1);
    }
  }
}
