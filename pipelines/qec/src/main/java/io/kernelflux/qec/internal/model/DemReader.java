package io.kernelflux.qec.internal.model;

import io.kernelflux.FileFormatException;
import io.kernelflux.files.internal.Cursor;
import io.kernelflux.files.internal.Place;
import io.kernelflux.files.internal.Source;
import io.kernelflux.files.internal.Words;
import io.kernelflux.files.internal.Words.Role;
import io.kernelflux.stabilizer.internal.circuit.StimSyntax;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** Reads Stim's text of a detector error model, in one pass. */
public final class DemReader {
  private static final int LONGEST_WORD = 400;
  private static final Pattern FIRST_INSTRUCTION =
      Pattern.compile(
          "(?im)^[\\h\\uFEFF]*+(?!repeat)(?:(error|logical_observable|shift_detectors"
              + "|detector[^#\\r\\n]*\\hD\\d)|\\w)");

  private final Cursor cursor;
  private final Words words;
  private int[] targets = new int[16];

  public DemReader(InputStream utf8, String source) {
    cursor = new Cursor(utf8, Source.named(source));
    words = new Words(cursor, LONGEST_WORD);
    words.define(Role.MARK, "(){},[^");
  }

  /**
   * Whether a text that begins so is a model and not a circuit. Both have repeats and detectors,
   * but a circuit's detectors name measurements.
   */
  public static boolean looksLikeModel(String head) {
    Matcher first = FIRST_INSTRUCTION.matcher(head);
    return !first.find() || first.group(1) != null;
  }

  public Block read() throws IOException {
    try {
      Block model = block(0);
      if (words.take('}')) {
        throw words.error("this '}' closes no repeat block.");
      }
      return model;
    } catch (FileFormatException placed) {
      throw placed;
    } catch (IllegalArgumentException brokenRule) {
      throw words.error(String.valueOf(brokenRule.getMessage()));
    }
  }

  /** Reads up to a closing brace or the end of the text. */
  private Block block(int depth) throws IOException {
    Assembler.requireDepth(depth);
    Assembler block = new Assembler();
    while (words.hasWord() && cursor.peek() != '}') {
      Kind kind = kind();
      String tag = StimSyntax.readTag(words, cursor);
      block.tag(tag);
      switch (kind) {
        case ERROR -> error(block);
        case DETECTOR -> {
          double[] coordinates = numbers();
          do {
            block.tag(tag);
            block.detector(target("D", "a detector such as D0"), coordinates);
          } while (hasTarget());
        }
        case LOGICAL_OBSERVABLE -> {
          do {
            block.tag(tag);
            block.observable(target("L", "an observable such as L0") - Block.OBSERVABLE);
          } while (hasTarget());
        }
        case SHIFT_DETECTORS -> {
          double[] coordinates = numbers();
          long count = count("a count of detectors");
          block.shift((int) Math.min(count, Integer.MAX_VALUE), coordinates);
          if (hasTarget()) {
            words.takeWord("");
            throw words.unexpected("the end of the line");
          }
        }
        case REPEAT -> repeat(block, depth);
      }
    }
    return block.build();
  }

  private Kind kind() throws IOException {
    String name = words.word("an instruction");
    for (Kind kind : Kind.values()) {
      if (kind.spelling().equalsIgnoreCase(name)) {
        return kind;
      }
    }
    throw words.unexpected("error, detector, logical_observable, shift_detectors or repeat");
  }

  private void error(Assembler block) throws IOException {
    double[] numbers = numbers();
    if (numbers.length != 1) {
      throw words.error("an error has one probability, as in 'error(0.01) D0 L0'.");
    }
    if (!(numbers[0] >= 0 && numbers[0] <= 1)) {
      throw words.error("a probability is from 0 to 1, not %s.".formatted(numbers[0]));
    }
    int count = 0;
    while (hasTarget()) {
      if (count == targets.length) {
        targets = Arrays.copyOf(targets, Assembler.grown(count, Integer.BYTES));
      }
      targets[count++] =
          words.take('^') ? Block.SEPARATOR : target("DL", "a target such as D0, L0 or ^");
    }
    block.error(numbers[0], targets, 0, count);
  }

  private void repeat(Assembler block, int depth) throws IOException {
    long times = count("a count of repeats");
    Place start = words.place();
    if (!words.take('{')) {
      throw words.error("a '{' must follow the count of repeats, on the same line.");
    }
    Block body = block(depth + 1);
    if (!words.take('}')) {
      throw start.error("this repeat block has no '}'. The file may be cut short.");
    }
    try {
      block.repeat(times, body);
    } catch (IllegalArgumentException tooLarge) {
      throw start.error(String.valueOf(tooLarge.getMessage()));
    }
  }

  private boolean hasTarget() throws IOException {
    return words.hasWordOnLine() && cursor.peek() != '}';
  }

  /** Takes one of these letters with an index. */
  private int target(String letters, String what) throws IOException {
    String word = words.word(what);
    char letter = Character.toUpperCase(word.charAt(0));
    if (letters.indexOf(letter) < 0 || word.length() == 1) {
      throw words.unexpected(what);
    }
    int limit = letter == 'D' ? Assembler.MAX_DETECTORS : Assembler.MAX_OBSERVABLES;
    long index = 0;
    for (int at = 1; at < word.length(); at++) {
      int digit = word.charAt(at) - '0';
      if (digit < 0 || digit > 9) {
        throw words.unexpected(what);
      }
      index = 10 * index + digit;
      if (index >= limit) {
        throw words.unexpected("%s%s at most".formatted(letter, limit - 1));
      }
    }
    return (int) index + (letter == 'D' ? 0 : Block.OBSERVABLE);
  }

  private long count(String what) throws IOException {
    long count = words.integer(what);
    if (count < 0) {
      throw words.unexpected(what);
    }
    return count;
  }

  /** Takes the numbers in parentheses, if there are any. */
  private double[] numbers() throws IOException {
    if (!words.take('(') || words.take(')')) {
      return new double[0];
    }
    DoubleStream.Builder numbers = DoubleStream.builder();
    for (int count = 1; count <= Assembler.MAX_COORDINATES; count++) {
      numbers.add(StimSyntax.readNumber(words));
      if (words.take(')')) {
        return numbers.build().toArray();
      }
      if (!words.take(',')) {
        words.takeWord("',' or ')'");
        throw words.unexpected("',' or ')'");
      }
    }
    throw words.error("there are at most %s coordinates.".formatted(Assembler.MAX_COORDINATES));
  }
}
