package io.kernelflux.stabilizer.internal.circuit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kernelflux.FileFormatException;
import io.kernelflux.files.Decoding;
import io.kernelflux.files.internal.Cursor;
import io.kernelflux.files.internal.Source;
import io.kernelflux.files.internal.Words;
import io.kernelflux.files.internal.Words.Role;
import io.kernelflux.stabilizer.Gate;
import io.kernelflux.stabilizer.Operation;
import io.kernelflux.stabilizer.Target;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Stim's text in one pass, with no recursion. */
public final class StimReader {
  private static final int LONGEST_WORD = 64;
  private static final Pattern NAME_AND_OPERAND =
      Pattern.compile("\\w+(?:[(\\[]|\\h+!?(?:\\d|REC\\[|SWEEP\\[)).*|[MS]PP\\w*\\h+!?[XYZ]\\d.*");

  private final Cursor cursor;
  private final Words words;
  private final String source;
  private final Assembler assembler = new Assembler();
  private final Deque<Long> linesOfOpenBlocks = new ArrayDeque<>();
  private final IntList targets = new IntList();
  private final double[] numbers = new double[Rules.MAX_ARGUMENTS];

  private StimReader(InputStream utf8, String source) {
    this.cursor = new Cursor(utf8, Source.named(source));
    this.words = new Words(cursor, LONGEST_WORD);
    words.define(Role.MARK, "(){},*");
    this.source = source;
  }

  public static Instructions read(InputStream in, String source) throws IOException {
    return new StimReader(Decoding.utf8(in), source).circuit();
  }

  public static Instructions parse(String text) {
    try {
      return new StimReader(new ByteArrayInputStream(text.getBytes(UTF_8)), "text").circuit();
    } catch (IOException e) {
      throw new AssertionError("A string cannot fail to be read", e);
    }
  }

  /** Whether a text that begins so is a circuit. No tableau does: "X 0" is not "X0". */
  public static boolean looksLikeCircuit(String head) {
    String first =
        head.lines()
            .map(line -> line.replaceFirst("#.*", "").strip().toUpperCase(Locale.ROOT))
            .filter(line -> !line.isEmpty())
            .findFirst()
            .orElse("");
    Matcher instruction = NAME_AND_OPERAND.matcher(first);
    return first.startsWith("TICK")
        || first.startsWith("REPEAT")
        || (instruction.matches() && StimNames.gate(first.split("\\W", 2)[0]) != null);
  }

  private Instructions circuit() throws IOException {
    try {
      while (words.hasWord()) {
        instruction();
      }
      if (!linesOfOpenBlocks.isEmpty()) {
        throw new FileFormatException(
            source, linesOfOpenBlocks.peek(), 0, "this REPEAT block has no '}'.");
      }
      return assembler.build(source);
    } catch (FileFormatException placed) {
      throw placed;
    } catch (IllegalArgumentException brokenRule) {
      throw words.error(String.valueOf(brokenRule.getMessage()));
    }
  }

  private void instruction() throws IOException {
    if (words.take('}')) {
      endRepeat();
      return;
    }
    String name = name().toUpperCase(Locale.ROOT);
    if (name.equals("REPEAT")) {
      beginRepeat();
      return;
    }
    Gate gate = StimNames.gate(name);
    if (gate == null) {
      throw words.error(
          "unknown instruction '%s'. A line begins with a name such as H, CX or M, then a blank."
              .formatted(name));
    }
    operation(gate);
  }

  private void operation(Gate gate) throws IOException {
    long line = cursor.line();
    String tag = StimSyntax.readTag(words, cursor);
    double[] arguments = arguments();
    Rules.requireArguments(gate, arguments);
    targets.truncate(0);
    for (int previous = 0; words.hasWordOnLine(); ) {
      int target = target(gate);
      Rules.requireTarget(gate, targets.size(), previous, target);
      if (targets.size() == Totals.MAX_TARGETS) {
        throw Totals.tooManyTargets();
      }
      targets.add(target);
      previous = target;
    }
    IntList.requireRoomFor(3L * Integer.BYTES * targets.size());
    assembler.addAll(List.of(new Operation(gate, arguments, targets.toArray(), tag, line)));
  }

  private int target(Gate gate) throws IOException {
    boolean joined = words.take('*');
    boolean inverted = words.take('!');
    if (!words.hasWordOnLine()) {
      throw words.error("a target must follow this.");
    }
    int target = bareTarget(gate, word());
    target = inverted ? Target.inverted(target) : target;
    return joined ? Target.joined(target) : target;
  }

  private static int bareTarget(Gate gate, String word) {
    int letter = Letters.NAMES.indexOf(Character.toUpperCase(word.charAt(0)));
    if (letter > 0) {
      return Target.pauli(letter, value(gate, word, 1, word.length()));
    }
    if (isBracketed(word, "rec[-")) {
      return Target.record(value(gate, word, "rec[-".length(), word.length() - 1));
    }
    if (isBracketed(word, "sweep[")) {
      return Target.sweep(value(gate, word, "sweep[".length(), word.length() - 1));
    }
    return value(gate, word, 0, word.length());
  }

  private static boolean isBracketed(String word, String opening) {
    return word.endsWith("]") && word.regionMatches(true, 0, opening, 0, opening.length());
  }

  /** Parses the digits of a target. */
  private static int value(Gate gate, String word, int from, int to) {
    long value = from < to ? 0 : -1;
    for (int at = from; at < to && value >= 0; at++) {
      int digit = word.charAt(at) - '0';
      value = digit < 0 || digit > 9 ? -1 : Math.min(10 * value + digit, Target.MAX_VALUE + 1L);
    }
    if (value < 0) {
      throw Rules.wrongTarget(gate, word);
    }
    if (value > Target.MAX_VALUE) {
      throw Rules.outOfRange("A target's number", 0, word.substring(from, to));
    }
    return (int) value;
  }

  private void beginRepeat() throws IOException {
    String tag = StimSyntax.readTag(words, cursor);
    String count = words.hasWordOnLine() ? word() : "";
    try {
      assembler.beginRepeat(Long.parseLong(count), tag);
    } catch (NumberFormatException e) {
      throw words.error("REPEAT takes a count from 1 to 2^63 - 1, not '%s'.".formatted(count));
    }
    linesOfOpenBlocks.push(cursor.line());
    if (!words.take('{')) {
      throw words.error("a '{' must follow REPEAT's count, on the same line.");
    }
  }

  private void endRepeat() {
    if (linesOfOpenBlocks.poll() == null) {
      throw words.error("this '}' closes no REPEAT block.");
    }
    assembler.endRepeat();
  }

  /** Reads the numbers in parentheses, if there are any. As in Stim, one left out is 0. */
  private double[] arguments() throws IOException {
    int count = 0;
    if (words.take('(')) {
      do {
        if (count == numbers.length) {
          throw words.error("at most %d numbers stand in parentheses.".formatted(count));
        }
        numbers[count++] = number();
      } while (words.take(','));
      if (!words.take(')')) {
        throw words.error("expected ',' or ')'.");
      }
    }
    return Arrays.copyOf(numbers, count);
  }

  private double number() throws IOException {
    if (!words.hasWordOnLine() || cursor.peek() == ',' || cursor.peek() == ')') {
      return 0;
    }
    return StimSyntax.readNumber(words);
  }

  /** A name ends where its tag begins, but a target such as rec[-1] has brackets inside. */
  private String name() throws IOException {
    words.define(Role.MARK, "[");
    String name = word();
    words.define(Role.LETTER, "[");
    return name;
  }

  private String word() throws IOException {
    String word = words.word("a word");
    for (int at = 0; at < word.length(); at++) {
      if (Character.isISOControl(word.charAt(at))) {
        throw words.error(
            "character U+%04X is not text. Is this a .stim file?".formatted((int) word.charAt(at)));
      }
    }
    return word;
  }
}
