package io.kernelflux.qec.internal.model;

import io.kernelflux.stabilizer.internal.circuit.StimSyntax;

/** Writes a model as Stim's text, with every digit that its numbers need to be read back. */
public final class DemWriter {
  private static final String INDENT = "    ";

  private DemWriter() {}

  /** Gives a line at a time, so that the whole text is never in memory. */
  public static <E extends Exception> void write(Block model, Lines<E> lines) throws E {
    write(model, "", lines);
  }

  /** Takes lines, each with its line break. */
  @FunctionalInterface
  public interface Lines<E extends Exception> {
    void add(String line) throws E;
  }

  private static <E extends Exception> void write(Block block, String indent, Lines<E> lines)
      throws E {
    for (Block.Walk at = block.walk(); at.next(); ) {
      StringBuilder line = new StringBuilder(indent).append(at.kind().spelling());
      StimSyntax.appendTag(line, at.tag());
      StimSyntax.appendNumbers(line, at.numbers());
      for (int target : at.targets()) {
        line.append(' ').append(at.kind() == Kind.SHIFT_DETECTORS ? target : named(target));
      }
      if (at.kind() == Kind.REPEAT) {
        lines.add(line + " " + at.repeat().times() + " {\n");
        write(at.repeat().body(), indent + INDENT, lines);
        lines.add(indent + "}\n");
      } else {
        lines.add(line.append('\n').toString());
      }
    }
  }

  private static String named(int target) {
    if (target == Block.SEPARATOR) {
      return "^";
    }
    return target < Block.OBSERVABLE ? "D" + target : "L" + (target - Block.OBSERVABLE);
  }
}
