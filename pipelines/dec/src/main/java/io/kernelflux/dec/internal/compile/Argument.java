package io.kernelflux.dec.internal.compile;

/** What a generated kernel is given for one parameter. */
public sealed interface Argument {
  /** A buffer of the caller's, to read. */
  record Input(int slot) implements Argument {}

  /** A buffer of the caller's, to write. */
  record Output(int slot) implements Argument {}

  /** One of the plan's own arrays. */
  record Temporary(int number) implements Argument {}

  /** A real number of the caller's. */
  record Parameter(int slot) implements Argument {}

  /** A table or a number that the plan holds. */
  record Fixed(Object value) implements Argument {}

  /** For a kernel that looks for NaN: the {@link Status} buffer, and the tag of its first field. */
  enum Watch implements Argument {
    STATUS,
    TAG
  }
}
