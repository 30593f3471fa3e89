package io.kernelflux.dec.internal.formats;

import io.kernelflux.FileFormatException;
import io.kernelflux.dec.Mesh;
import java.io.IOException;
import java.nio.ByteOrder;

/**
 * Runs of records that a header has counted, each a line of text or a row of binary values. With
 * this, one reader serves both forms of a format.
 */
final class Records {
  private final Input input;
  private final boolean binary;

  private String kind = "";
  private long index;
  private long count;

  private Records(Input input, boolean binary) {
    this.input = input;
    this.binary = binary;
  }

  static Records text(Input input) {
    return new Records(input, false);
  }

  static Records binary(Input input, ByteOrder order) {
    input.expectBinary(order);
    return new Records(input, true);
  }

  boolean isBinary() {
    return binary;
  }

  /** Starts a record that is one of a kind, such as "the counts". */
  void begin(String what) throws IOException {
    begin(what, 0, 0);
  }

  /** Starts record {@code position}, from 0, of the {@code promised} ones of its kind. */
  void begin(String what, long position, long promised) throws IOException {
    kind = what;
    index = position;
    count = promised;
    if (!binary && !input.hasWord()) {
      throw cutShort();
    }
  }

  /** Requires that a line of text has nothing more. */
  void end() throws IOException {
    if (!binary && input.hasWordOnLine()) {
      input.takeWord("more");
      throw input.unexpected("the end of " + current());
    }
  }

  long integer(Scalar type, String what) throws IOException {
    if (!binary) {
      return input.integer(what);
    }
    double value = take(type);
    if (value != Math.rint(value)) {
      throw input.error("expected %s in %s, but found %s.", what, current(), value);
    }
    return (long) value;
  }

  /** Takes a number of things, within the limit of a mesh's size. */
  int count(Scalar type, String what) throws IOException {
    long value = integer(type, what);
    if (value < 0 || value > Mesh.MAX_CELLS) {
      throw input.error(
          "%s is %d, but must be from 0 to the limit of %,d.", what, value, Mesh.MAX_CELLS);
    }
    return (int) value;
  }

  /** Takes the number that a group or an entity goes by. */
  int number(Scalar type, String what) throws IOException {
    long value = integer(type, what);
    if (value != (int) value) {
      throw input.error("%s is %d, which is too large.", what, value);
    }
    return (int) value;
  }

  double coordinate(Scalar type) throws IOException {
    if (!binary) {
      return input.real("a coordinate");
    }
    double value = take(type);
    if (!Double.isFinite(value)) {
      throw input.error("a coordinate must be a finite number, but %s has %s.", current(), value);
    }
    return value;
  }

  /** Passes over values, which need not even be finite. */
  void skip(Scalar type, int values) throws IOException {
    for (int i = 0; i < values; i++) {
      if (binary) {
        take(type);
      } else {
        input.takeWord("a value");
      }
    }
  }

  /** Requires that the file has nothing more, since a count that is too low would lose cells. */
  void endFile() throws IOException {
    if (input.hasWord()) {
      throw input.error("the file goes on after all that its header counts. Correct the counts.");
    }
    input.noteIfLastLineIsOpen();
  }

  private double take(Scalar type) throws IOException {
    if (!input.has(type.bytes())) {
      throw cutShort();
    }
    return input.take(type);
  }

  private FileFormatException cutShort() {
    return input.error("the file ends at %s. It is cut short, or its header is wrong.", current());
  }

  private String current() {
    return count == 0 ? kind : "%s %d of %d".formatted(kind, index, count);
  }
}
