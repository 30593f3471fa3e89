package io.kernelflux.stabilizer.internal.circuit;

import io.kernelflux.stabilizer.Instruction;
import io.kernelflux.stabilizer.Operation;
import io.kernelflux.stabilizer.Repeat;
import io.kernelflux.stabilizer.Target;
import java.util.List;

/** Writes Stim's text, with a line for each operation. */
public final class StimWriter {
  /** In a tag, a backslash and a letter of {@link #ESCAPES} stand for the character here. */
  static final String ESCAPED = "]\\\r\n";

  static final String ESCAPES = "CBrn";

  private static final String INDENT = "    ";

  private final StringBuilder text = new StringBuilder();

  private StimWriter() {}

  public static String write(List<Instruction> instructions) {
    StimWriter writer = new StimWriter();
    writer.block(instructions, 0);
    return writer.text.toString();
  }

  /** Digits that read back as the same number, with no ".0" after a whole one. */
  static String number(double value) {
    String digits = Double.toString(value);
    return digits.endsWith(".0")
        ? digits.substring(0, digits.length() - 2)
        : digits.replace(".0E", "E").replace('E', 'e');
  }

  private void block(List<Instruction> instructions, int depth) {
    for (Instruction instruction : instructions) {
      if (instruction instanceof Operation operation) {
        line(depth, operation.gate().name(), operation.tag());
        operands(operation);
      } else if (instruction instanceof Repeat repeat) {
        line(depth, "REPEAT", repeat.tag());
        text.append(' ').append(repeat.times()).append(" {");
        block(repeat.body(), depth + 1);
        line(depth, "}", "");
      }
    }
  }

  private void operands(Operation operation) {
    double[] arguments = operation.arguments();
    for (int at = 0; at < arguments.length; at++) {
      text.append(at == 0 ? "(" : ", ").append(number(arguments[at]));
    }
    text.append(arguments.length == 0 ? "" : ")");
    for (int at = 0; at < operation.size(); at++) {
      int target = operation.target(at);
      text.append(Target.isJoined(target) ? '*' : ' ').append(Target.toString(target));
    }
  }

  private void line(int depth, String name, String tag) {
    text.append(text.isEmpty() ? "" : "\n").append(INDENT.repeat(depth)).append(name);
    if (!tag.isEmpty()) {
      text.append('[');
      for (int at = 0; at < tag.length(); at++) {
        int escape = ESCAPED.indexOf(tag.charAt(at));
        text.append(escape < 0 ? tag.charAt(at) : "\\" + ESCAPES.charAt(escape));
      }
      text.append(']');
    }
  }
}
