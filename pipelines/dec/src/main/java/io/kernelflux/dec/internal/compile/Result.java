package io.kernelflux.dec.internal.compile;

import io.kernelflux.dec.internal.graph.Node;
import java.util.OptionalInt;

/**
 * A node that a plan stores in a buffer of the caller's.
 *
 * @param label its name in an explanation
 * @param watched the number of the field to blame, if a NaN or an infinity here is to be reported
 */
public record Result(Node node, String label, OptionalInt watched) {
  public static Result of(Node node, String label) {
    return new Result(node, label, OptionalInt.empty());
  }
}
