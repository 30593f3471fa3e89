package io.kernelflux.stabilizer;

import java.util.List;
import java.util.stream.Collectors;

/**
 * Whether a tableau stabilizes a state, and if not, why. Dependent and identity rows are allowed.
 *
 * @param rank how many rows are independent, up to phases
 * @param rows the rows that show an invalid tableau to be so, in rising order; otherwise none
 */
public record Validity(Verdict verdict, int rank, List<Integer> rows) {
  /** What a tableau is. Of several faults, the first of these is given. */
  public enum Verdict {
    /** Valid, with as many independent rows as qubits. */
    PURE,
    /** Valid, with fewer: a mixed state or a code. */
    MIXED,
    /** The two rows anticommute. */
    ANTICOMMUTING,
    /** The one row has the phase i or -i. */
    IMAGINARY,
    /** The product of the rows is minus the identity. */
    CONTRADICTORY
  }

  public Validity {
    rows = List.copyOf(rows);
  }

  public boolean isValid() {
    return verdict == Verdict.PURE || verdict == Verdict.MIXED;
  }

  /** A sentence that is fit to show to a user. */
  public String describe() {
    String invalid = ", so this is not a stabilizer state.";
    return switch (verdict) {
      case PURE -> "This is a pure state.";
      case MIXED -> "This is a mixed state or a code.";
      case ANTICOMMUTING -> "Rows " + listed() + " anticommute" + invalid;
      case IMAGINARY -> "Row " + listed() + " has an imaginary phase" + invalid;
      case CONTRADICTORY ->
          (rows.size() == 1 ? "Row " : "The product of rows ")
              + listed()
              + " is minus the identity"
              + invalid;
    };
  }

  private String listed() {
    int last = rows.size() - 1;
    String others =
        rows.subList(0, last).stream().map(String::valueOf).collect(Collectors.joining(", "));
    return (last == 0 ? "" : others + " and ") + rows.get(last);
  }
}
