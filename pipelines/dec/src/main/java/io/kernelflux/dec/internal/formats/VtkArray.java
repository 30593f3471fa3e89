package io.kernelflux.dec.internal.formats;

import io.kernelflux.FileFormatException;
import io.kernelflux.files.internal.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One of VTK's data arrays, whatever its type, as doubles. It grows as its values arrive. */
final class VtkArray {
  private static final int CHUNK_BYTES = 1 << 15;

  final String name;
  final Scalar type;
  final int components;

  /** Where the file declares it. */
  final long line;

  private double[] values = {};
  private int length;

  /** The line of each value of a text, if they are to be kept. */
  private int @Nullable [] lines;

  VtkArray(String name, Scalar type, int components, long line) {
    this.name = Groups.printable(name);
    this.type = type;
    this.components = components;
    this.line = line;
  }

  /** Lets {@link #lineOf} tell one value's line from another's. */
  VtkArray keepingLines() {
    lines = new int[0];
    return this;
  }

  int length() {
    return length;
  }

  double get(int index) {
    return values[index];
  }

  long lineOf(int index) {
    return lines == null || index >= Math.min(length, lines.length) ? line : lines[index];
  }

  /** Returns the values themselves. */
  double[] values() {
    if (values.length > length) {
      values = Arrays.copyOf(values, length);
    }
    return values;
  }

  void append(VtkArray more, Input input) {
    values =
        Growth.ensure(
            values, Growth.affordable((long) length + more.length, Double.BYTES, input), input);
    System.arraycopy(more.values, 0, values, length, more.length);
    length += more.length;
  }

  /** Takes words until it has {@code most} values or the text ends. */
  void readText(Input text, long most) throws IOException {
    String what = "a value of " + this;
    while (length < most && text.hasWord()) {
      values = Growth.ensure(values, length + 1, text);
      if (lines != null) {
        lines = Growth.ensure(lines, length + 1, text);
        lines[length] = (int) text.line();
      }
      values[length++] = text.anyReal(what);
    }
  }

  /** Takes {@code count} values, or as many as the stream has. */
  void readBinary(InputStream in, ByteOrder order, long count, Input input) throws IOException {
    int size = type.bytes();
    ByteBuffer chunk = ByteBuffer.allocate((int) Math.min(CHUNK_BYTES, count * size)).order(order);
    while (length < count) {
      int wanted = (int) Math.min(chunk.capacity(), (count - length) * size);
      int got = in.readNBytes(chunk.array(), 0, wanted);
      values = Growth.ensure(values, length + got / size, input);
      for (int at = 0; at + size <= got; at += size) {
        values[length++] = type.get(chunk, at);
      }
      if (got < wanted) {
        return;
      }
    }
  }

  void requireLength(long expected, Input input) {
    if (length != expected) {
      throw wrongLength(length, expected, input);
    }
  }

  FileFormatException wrongLength(long found, long expected, Input input) {
    return input.errorAt(
        line,
        "%s has %d values, but should have %d. The file is cut short, or a count is wrong."
            .formatted(this, found, expected));
  }

  @Override
  public String toString() {
    return "the array " + Words.quote(name);
  }
}
