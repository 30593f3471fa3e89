package io.kernelflux.stabilizer.internal.circuit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kernelflux.FileFormatException;
import io.kernelflux.files.Decoding;
import io.kernelflux.stabilizer.Gate;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Stim's text in one pass, with no recursion. */
public final class StimReader {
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

  private final Tokens tokens;
  private final String source;
  private final Assembler assembler = new Assembler();
  private final Deque<Long> linesOfOpenBlocks = new ArrayDeque<>();
  private long widestLine;

  private StimReader(Reader text, String source) {
    this.tokens = new Tokens(text, source);
    this.source = source;
  }

  public static Instructions read(InputStream in, String source) throws IOException {
    return new StimReader(new InputStreamReader(Decoding.utf8(in), UTF_8), source).circuit();
  }

  public static Instructions parse(String text) {
    try {
      return new StimReader(new StringReader(text), "text").circuit();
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
      while (tokens.seekToken()) {
        int qubitsBefore = assembler.qubits();
        instruction();
        widestLine = assembler.qubits() > qubitsBefore ? tokens.line() : widestLine;
      }
      if (!linesOfOpenBlocks.isEmpty()) {
        throw new FileFormatException(
            source, linesOfOpenBlocks.peek(), 0, "this REPEAT block has no '}'.");
      }
      return assembler.build(widestLine == 0 ? source : "Line " + widestLine + " of " + source);
    } catch (FileFormatException placed) {
      throw placed;
    } catch (IllegalArgumentException brokenRule) {
      throw tokens.error(String.valueOf(brokenRule.getMessage()));
    }
  }

  private void instruction() throws IOException {
    if (tokens.take('}')) {
      endRepeat();
      return;
    }
    String name = tokens.name().toUpperCase(Locale.ROOT);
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
        while (tokens.lineHasMore()) {
          assembler.mention(qubit(tokens.word()));
        }
      }
      case "DETECTOR", "OBSERVABLE_INCLUDE" -> annotation(name);
      default -> gate(name);
    }
  }

  private void gate(String name) throws IOException {
    Gate gate = StimNames.gate(name);
    if (gate == null) {
      throw tokens.error(StimNames.whyRefused(name));
    }
    Arguments arguments = arguments();
    if (!gate.measures()) {
      requireNone(name, arguments);
    } else if (arguments == Arguments.OTHERS) {
      throw tokens.error(
          "a measurement's probability of error is noise, which is not simulated. "
              + StimNames.WITHOUT_NOISE);
    }
    long targets = 0;
    for (int previous = -1; tokens.lineHasMore(); targets++) {
      boolean inverted = tokens.take('!');
      if (inverted && !(gate.measures() && tokens.lineHasMore())) {
        throw tokens.error("'!' inverts an outcome, so it belongs before a measured qubit.");
      }
      int qubit = qubit(tokens.word());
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
    while (tokens.lineHasMore()) {
      CharSequence target = tokens.word();
      if (RECORD.matcher(target).matches()) {
        continue;
      }
      Matcher pauli = PAULI.matcher(target);
      if (name.equals("DETECTOR") || !pauli.matches()) {
        throw tokens.error("%s takes outcomes such as rec[-1], not '%s'.".formatted(name, target));
      }
      assembler.mention(qubit(pauli.group(1)));
    }
  }

  private void beginRepeat() throws IOException {
    requireNone("REPEAT", arguments());
    String count = tokens.lineHasMore() ? tokens.word().toString() : "";
    try {
      assembler.beginRepeat(Long.parseLong(count));
    } catch (NumberFormatException e) {
      throw tokens.error("REPEAT takes a count from 1 to 2^63 - 1, not '%s'.".formatted(count));
    }
    linesOfOpenBlocks.push(tokens.line());
    if (!tokens.take('{')) {
      throw tokens.error("a '{' must follow REPEAT's count, on the same line.");
    }
    requireEndOfLine("a block's body begins on the line after its '{'");
  }

  private void endRepeat() throws IOException {
    if (linesOfOpenBlocks.poll() == null) {
      throw tokens.error("this '}' closes no REPEAT block.");
    }
    assembler.endRepeat();
    requireEndOfLine("a '}' stands on a line of its own");
  }

  /** Reads what may follow a name: a tag, and numbers in parentheses. */
  private Arguments arguments() throws IOException {
    if (tokens.take('[')) {
      tokens.skipTag();
    }
    if (!tokens.take('(')) {
      return Arguments.NONE;
    }
    Arguments arguments = Arguments.ZEROS;
    while (!tokens.take(')')) {
      if (!tokens.lineHasMore()) {
        throw tokens.error("a ')' is missing after this.");
      }
      CharSequence number = tokens.word();
      if (!NUMBER.matcher(number).matches()) {
        throw tokens.error("expected a number or ')', not '%s'.".formatted(number));
      }
      if (arguments == Arguments.ZEROS && Double.parseDouble(number.toString()) != 0) {
        arguments = Arguments.OTHERS;
      }
      tokens.take(',');
    }
    return arguments;
  }

  private int qubit(CharSequence word) {
    long qubit = 0;
    for (int at = 0; at < word.length(); at++) {
      int digit = word.charAt(at) - '0';
      if (digit < 0 || digit > 9) {
        throw tokens.error(whyNoQubit(word));
      }
      qubit = Math.min(10 * qubit + digit, Assembler.MAX_QUBIT + 1L);
    }
    if (qubit > Assembler.MAX_QUBIT) {
      throw Assembler.noSuchQubit(word);
    }
    return (int) qubit;
  }

  private static String whyNoQubit(CharSequence word) {
    return CLASSICAL.matcher(word).matches()
        ? "classical control, as by '%s', is not supported. Targets are qubits.".formatted(word)
        : "targets are qubit numbers with blanks between them, but here is '%s'.".formatted(word);
  }

  private void requireNone(String name, Arguments arguments) {
    if (arguments != Arguments.NONE) {
      throw tokens.error(name + " takes nothing in parentheses.");
    }
  }

  private void requireEndOfLine(String rule) throws IOException {
    if (tokens.lineHasMore()) {
      throw tokens.error("%s, but '%s' follows.".formatted(rule, tokens.word()));
    }
  }
}
