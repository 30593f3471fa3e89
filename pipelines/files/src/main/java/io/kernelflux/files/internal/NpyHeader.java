package io.kernelflux.files.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What {@code numpy.save} writes before an array's elements: a dictionary in Python's syntax.
 *
 * @param kind NumPy's letter for the type, such as {@code f} for floats
 * @param width an element's bytes, or the characters of a string
 */
public record NpyHeader(
    char kind, int width, ByteOrder order, boolean byColumns, List<Long> shape) {
  public static final String SIGNATURE = "\u0093NUMPY";

  /** NumPy's own limit. */
  private static final int MAX_BYTES = 10_000;

  private static final Pattern TYPE = Pattern.compile("'descr':\\s*'([<>|])(\\w)(\\d{0,9})'");
  private static final Pattern SHAPE =
      Pattern.compile("'shape':\\s*\\(\\s*+((?:\\d{1,18}+(?!\\d)[\\s,]*+){0,64})\\)");
  private static final Pattern EXTENT = Pattern.compile("\\d+");
  private static final Pattern BY_COLUMNS = Pattern.compile("'fortran_order':\\s*True");

  /**
   * Reads up to the first element. Gives nothing unless it is an array of one plain type.
   *
   * @throws EOFException if the header is cut short
   */
  public static Optional<NpyHeader> read(InputStream in) throws IOException {
    if (!text(in, SIGNATURE.length()).equals(SIGNATURE)) {
      return Optional.empty();
    }
    int version = take(in, 2).get();
    int length = version == 1 ? take(in, Short.BYTES).getChar() : take(in, Integer.BYTES).getInt();
    return length < 0 || length > MAX_BYTES ? Optional.empty() : parse(text(in, length));
  }

  /** Reads so many bytes of the elements, or throws {@link EOFException}. */
  public ByteBuffer readData(InputStream in, int bytes) throws IOException {
    return take(in, bytes).order(order);
  }

  /** As NumPy abbreviates it, such as {@code f8}. */
  public String type() {
    return String.valueOf(kind) + width;
  }

  private static Optional<NpyHeader> parse(String text) {
    Matcher type = TYPE.matcher(text);
    Matcher shape = SHAPE.matcher(text);
    if (!type.find() || !shape.find()) {
      return Optional.empty();
    }
    return Optional.of(
        new NpyHeader(
            type.group(2).charAt(0),
            type.group(3).isEmpty() ? 0 : Integer.parseInt(type.group(3)),
            type.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
            BY_COLUMNS.matcher(text).find(),
            EXTENT.matcher(shape.group(1)).results().map(n -> Long.valueOf(n.group())).toList()));
  }

  private static String text(InputStream in, int length) throws IOException {
    return new String(take(in, length).array(), ISO_8859_1);
  }

  private static ByteBuffer take(InputStream in, int length) throws IOException {
    byte[] bytes = new byte[length];
    if (in.readNBytes(bytes, 0, length) < length) {
      throw new EOFException();
    }
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
