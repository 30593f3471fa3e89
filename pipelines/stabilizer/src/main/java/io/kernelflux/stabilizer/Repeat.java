package io.kernelflux.stabilizer;

import io.kernelflux.stabilizer.internal.circuit.Rules;
import java.util.List;

/**
 * A block of a {@link Circuit} that runs several times and is stored once.
 *
 * @param times at least 1
 * @param body not empty
 * @param tag the text in brackets after {@code REPEAT}, or ""
 */
public record Repeat(long times, List<Instruction> body, String tag) implements Instruction {
  /** Checks the count and the body, which it copies. */
  public Repeat {
    Rules.requireTimes(times);
    body = List.copyOf(body);
    if (body.isEmpty()) {
      throw new IllegalArgumentException("A block needs an instruction to repeat.");
    }
  }
}
