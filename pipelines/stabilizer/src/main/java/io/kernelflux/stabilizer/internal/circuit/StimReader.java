package io.kernelflux.stabilizer.internal.circuit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kernelflux.FileFormatException;
import io.kernelflux.files.Decoding;
import io.kernelflux.files.internal.Cursor;
import io.kernelflux.files.internal.Source;
import io.kernelflux.files.internal.Words;
import io.kernelflux.files.internal.Words.Role;
import io.kernelflux.stabilizer.Gate;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Stim's text in one pass, with no recursion. */
public final class StimReader {
  private static final int LONGEST_WORD = 64;
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
  private static final Pattern RECORD = Pattern.compile("(?i)rec\\[-\\d+]");
  private static final Pattern PAULI = Pattern.compile("(?i)!?[XYZ](\\d+)");
  private static final Pattern CLASSICAL = Pattern.compile("(?i)(rec|sweep)\\[.*");
  private static final Pattern NAME_AND_OPERAND = Pattern.compile("(\\w+)(?:[(\\[]|\\h+!?\\d).*");

  /** What stood in an instruction's parentheses. */
  private enum Arguments {
    NONE,
    ZEROS,
    OTHERS
  }

  private final Cursor cursor;
  private final Words words;
  private final String source;
  private final Assembler assembler = new Assembler();
  private final Deque<Long> linesOfOpenBlocks = new ArrayDeque<>();
  private long widestLine;

  private StimReader(InputStream utf8, String source) {
    this.cursor = new Cursor(utf8, Source.named(source));
    this.words = new Words(cursor, LONGEST_WORD);
    words.define(Role.MARK, "(){},");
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
        || (instruction.matches() && StimNames.takesOperands(instruction.group(1)));
  }

  private Instructions circuit() throws IOException {
    try {
      while (words.hasWord()) {
        int qubitsBefore = assembler.qubits();
        instruction();
        widestLine = assembler.qubits() > qubitsBefore ? cursor.line() : widestLine;
      }
      if (!linesOfOpenBlocks.isEmpty()) {
        throw new FileFormatException(
            source, linesOfOpenBlocks.peek(), 0, "this REPEAT block has no '}'.");
      }
      return assembler.build(widestLine == 0 ? source : "Line " + widestLine + " of " + source);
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
    switch (name) {
      case "REPEAT" -> beginRepeat();
      case "TICK" -> {
        requireNone(name, arguments());
        requireEndOfLine("TICK takes no targets");
      }
      case "SHIFT_COORDS" -> {
        arguments();
        requireEndOfLine("SHIFT_COORDS takes no targets");
      }
      case "QUBIT_COORDS" -> {
        arguments();
        while (words.hasWordOnLine()) {
          assembler.mention(qubit(word()));
        }
      }
      case "DETECTOR", "OBSERVABLE_INCLUDE" -> annotation(name);
      default -> gate(name);
    }
  }

  private void gate(String name) throws IOException {
    Gate gate = StimNames.gate(name);
    if (gate == null) {
      throw words.error(StimNames.whyRefused(name));
    }
    Arguments arguments = arguments();
    if (!gate.measures()) {
      requireNone(name, arguments);
    } else if (arguments == Arguments.OTHERS) {
      throw words.error(
          "a measurement's probability of error is noise, which is not simulated. "
              + StimNames.WITHOUT_NOISE);
    }
    long targets = 0;
    for (int previous = -1; words.hasWordOnLine(); targets++) {
      boolean inverted = words.take('!');
      if (inverted && !(gate.measures() && words.hasWordOnLine())) {
        throw words.error("'!' inverts an outcome, so it belongs before a measured qubit.");
      }
      int qubit = qubit(word());
      if (targets % gate.qubits() == 1) {
        Assembler.requireDistinct(gate, previous, qubit);
      }
      assembler.add(gate, qubit, inverted);
      previous = qubit;
    }
    Assembler.requireWholePairs(gate, targets);
  }

  private void annotation(String name) throws IOException {
    arguments();
    while (words.hasWordOnLine()) {
      String target = word();
      if (RECORD.matcher(target).matches()) {
        continue;
      }
      Matcher pauli = PAULI.matcher(target);
      if (name.equals("DETECTOR") || !pauli.matches()) {
        throw words.error("%s takes outcomes such as rec[-1], not '%s'.".formatted(name, target));
      }
      assembler.mention(qubit(pauli.group(1)));
    }
  }

  private void beginRepeat() throws IOException {
    requireNone("REPEAT", arguments());
    String count = words.hasWordOnLine() ? word() : "";
    try {
      assembler.beginRepeat(Long.parseLong(count));
    } catch (NumberFormatException e) {
      throw words.error("REPEAT takes a count from 1 to 2^63 - 1, not '%s'.".formatted(count));
    }
    linesOfOpenBlocks.push(cursor.line());
    if (!words.take('{')) {
      throw words.error("a '{' must follow REPEAT's count, on the same line.");
    }
    requireEndOfLine("a block's body begins on the line after its '{'");
  }

  private void endRepeat() throws IOException {
    if (linesOfOpenBlocks.poll() == null) {
      throw words.error("this '}' closes no REPEAT block.");
    }
    assembler.endRepeat();
    requireEndOfLine("a '}' stands on a line of its own");
  }

  /** Reads what may follow a name: a tag, and numbers in parentheses. */
  private Arguments arguments() throws IOException {
    if (words.take('[')) {
      skipTag();
    }
    if (!words.take('(')) {
      return Arguments.NONE;
    }
    Arguments arguments = Arguments.ZEROS;
    while (!words.take(')')) {
      if (!words.hasWordOnLine()) {
        throw words.error("a ')' is missing after this.");
      }
      String number = word();
      if (!NUMBER.matcher(number).matches()) {
        throw words.error("expected a number or ')', not '%s'.".formatted(number));
      }
      if (arguments == Arguments.ZEROS && Double.parseDouble(number) != 0) {
        arguments = Arguments.OTHERS;
      }
      words.take(',');
    }
    return arguments;
  }

  /** In a tag, '#' starts no comment. */
  private void skipTag() throws IOException {
    for (; cursor.peek() != ']'; cursor.advance()) {
      if (Cursor.endsLine(cursor.peek())) {
        throw words.error("this tag has no ']' on its line.");
      }
    }
    cursor.advance();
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

  private int qubit(String word) {
    long qubit = 0;
    for (int at = 0; at < word.length(); at++) {
      int digit = word.charAt(at) - '0';
      if (digit < 0 || digit > 9) {
        throw words.error(whyNoQubit(word));
      }
      qubit = Math.min(10 * qubit + digit, Assembler.MAX_QUBIT + 1L);
    }
    if (qubit > Assembler.MAX_QUBIT) {
      throw Assembler.noSuchQubit(word);
    }
    return (int) qubit;
  }

  private static String whyNoQubit(String word) {
    return CLASSICAL.matcher(word).matches()
        ? "classical control, as by '%s', is not supported. Targets are qubits.".formatted(word)
        : "targets are qubit numbers with blanks between them, but here is '%s'.".formatted(word);
  }

  private void requireNone(String name, Arguments arguments) {
    if (arguments != Arguments.NONE) {
      throw words.error(name + " takes nothing in parentheses.");
    }
  }

  private void requireEndOfLine(String rule) throws IOException {
    if (words.hasWordOnLine()) {
      throw words.error("%s, but '%s' follows.".formatted(rule, word()));
    }
  }
}
