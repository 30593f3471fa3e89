package io.kernelflux.files.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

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

  private static final int ALIGNMENT = 64;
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

  /** Whether the elements are booleans, integers or real numbers, which {@link #next} can take. */
  public boolean holdsReals() {
    return type().matches("[biu][1248]|f[48]");
  }

  /** Takes one element. Integers count as signed. */
  public double next(ByteBuffer data) {
    return switch (width) {
      case 1 -> data.get();
      case 2 -> data.getShort();
      case 4 -> kind == 'f' ? data.getFloat() : (double) data.getInt();
      default -> kind == 'f' ? data.getDouble() : (double) data.getLong();
    };
  }

  /** The bytes of all the elements, which a damaged header may put beyond a long. */
  public double dataBytes() {
    return shape.stream()
        .mapToDouble(Long::doubleValue)
        .reduce(kind == 'U' ? 4.0 * width : width, (a, b) -> a * b);
  }

  /** Writes the header of an array that is little-endian and column-major. */
  public static void write(char kind, int width, List<Integer> shape, OutputStream out)
      throws IOException {
    String extents = shape.stream().map(extent -> extent + ",").collect(Collectors.joining());
    String text =
        "{'descr': '<%s%s', 'fortran_order': %s, 'shape': (%s), }"
            .formatted(kind, width, shape.size() > 1 ? "True" : "False", extents);
    String start = SIGNATURE + "\1\0"; // Version 1.0, which has two bytes for the text's length.
    text += " ".repeat(Math.floorMod(-(start.length() + 2 + text.length() + 1), ALIGNMENT)) + "\n";
    out.write(
        (start + (char) (text.length() & 0xFF) + (char) (text.length() >> 8) + text)
            .getBytes(ISO_8859_1));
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
