package io.kernelflux.stabilizer.internal.circuit;

import io.kernelflux.stabilizer.Instruction;
import io.kernelflux.stabilizer.Operation;
import io.kernelflux.stabilizer.Repeat;
import io.kernelflux.stabilizer.Target;
import java.util.List;

/** Writes Stim's text, with a line for each operation. */
public final class StimWriter {
  private static final String INDENT = "    ";

  private final StringBuilder text = new StringBuilder();

  private StimWriter() {}

  public static String write(List<Instruction> instructions) {
    StimWriter writer = new StimWriter();
    writer.block(instructions, 0);
    return writer.text.toString();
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
    StimSyntax.appendNumbers(text, operation.arguments());
    for (int at = 0; at < operation.size(); at++) {
      int target = operation.target(at);
      text.append(Target.isJoined(target) ? '*' : ' ').append(Target.toString(target));
    }
  }

  private void line(int depth, String name, String tag) {
    text.append(text.isEmpty() ? "" : "\n").append(INDENT.repeat(depth)).append(name);
    StimSyntax.appendTag(text, tag);
  }
}
