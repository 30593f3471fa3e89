package io.kernelflux.tensor.internal.io;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.kernelflux.ByteProgress;
import io.kernelflux.tensor.ScalarType;
import io.kernelflux.tensor.internal.Numbers;
import io.kernelflux.tensor.internal.Sizes;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * NumPy's format for one array, as far as tensors need it: numbers, and one string. What is not
 * such an array is an {@link IllegalArgumentException}.
 */
public final class Npy {
  private static final String MAGIC = "\u0093NUMPY";
  private static final int ALIGNMENT = 64;
  private static final int MAX_HEADER_BYTES = 10_000;
  private static final int MAX_TEXT_BYTES = 16 << 20;
  private static final int BUFFER_BYTES = 1 << 16;
  private static final Charset UTF_32LE = Charset.forName("UTF-32LE");
  private static final Pattern TYPE = Pattern.compile("'descr':\\s*'([<>|])(\\w)(\\d{0,9})'");
  private static final Pattern SHAPE = Pattern.compile("'shape':\\s*\\(\\s*(\\d{0,18})[\\s,]*\\)");

  /** A header of an array of at most one axis. */
  private record Header(boolean bigEndian, String kind, int width, long length) {}

  private Npy() {}

  /** Writes column-major numbers. */
  public static void write(List<Integer> shape, Numbers data, OutputStream out, ByteProgress meter)
      throws IOException {
    writeHeader("<" + kindOf(data.type()) + data.type().bytes(), shape, out);
    ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES).order(LITTLE_ENDIAN);
    int width = data.type().bytes() / Sizes.parts(data.type());
    for (int done = 0; done < data.length(); ) {
      int count = Math.min(BUFFER_BYTES / width, data.length() - done);
      if (data.array() instanceof float[] floats) {
        buffer.asFloatBuffer().put(floats, done, count);
      } else {
        buffer.asDoubleBuffer().put((double[]) data.array(), done, count);
      }
      out.write(buffer.array(), 0, count * width);
      done += count;
      meter.update((long) done * width, (long) data.length() * width);
    }
  }

  static void writeText(String text, OutputStream out) throws IOException {
    byte[] bytes = text.getBytes(UTF_32LE);
    writeHeader("<U" + bytes.length / Integer.BYTES, List.of(), out);
    out.write(bytes);
  }

  static Numbers readNumbers(InputStream in) throws IOException {
    Header header = readHeader(in);
    ScalarType type = typeOf(header);
    int length = Sizes.numbersOnHeap((double) header.length(), type);
    Object array = type.isSinglePrecision() ? new float[length] : new double[length];
    int width = type.bytes() / Sizes.parts(type);
    for (int done = 0; done < length; ) {
      int count = Math.min(BUFFER_BYTES / width, length - done);
      ByteBuffer buffer =
          read(in, count * width).order(header.bigEndian() ? BIG_ENDIAN : LITTLE_ENDIAN);
      if (array instanceof float[] floats) {
        buffer.asFloatBuffer().get(floats, done, count);
      } else {
        buffer.asDoubleBuffer().get((double[]) array, done, count);
      }
      done += count;
    }
    return new Numbers(type, array);
  }

  static String readText(InputStream in) throws IOException {
    Header header = readHeader(in);
    boolean unicode = header.kind().equals("U") && !header.bigEndian();
    long bytes = (unicode ? 4L : 1L) * header.width();
    if (!(unicode || header.kind().equals("S")) || header.length() != 1 || bytes > MAX_TEXT_BYTES) {
      throw new IllegalArgumentException("It must be one string of at most 16 MiB.");
    }
    return new String(read(in, (int) bytes).array(), unicode ? UTF_32LE : UTF_8);
  }

  private static void writeHeader(String type, List<Integer> shape, OutputStream out)
      throws IOException {
    String extents = shape.stream().map(extent -> extent + ",").collect(Collectors.joining());
    String order = shape.size() > 1 ? "True" : "False";
    String text =
        "{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }".formatted(type, order, extents);
    int preamble = MAGIC.length() + 4;
    text += " ".repeat(Math.floorMod(-(preamble + text.length() + 1), ALIGNMENT)) + "\n";
    ByteBuffer start = ByteBuffer.allocate(preamble).order(LITTLE_ENDIAN);
    start
        .put(MAGIC.getBytes(ISO_8859_1))
        .put((byte) 1)
        .put((byte) 0)
        .putShort((short) text.length());
    out.write(start.array());
    out.write(text.getBytes(ISO_8859_1));
  }

  private static Header readHeader(InputStream in) throws IOException {
    if (!new String(read(in, MAGIC.length()).array(), ISO_8859_1).equals(MAGIC)) {
      throw new IllegalArgumentException("It is not a NumPy array.");
    }
    int length = read(in, 2).get() == 1 ? read(in, 2).getChar() : read(in, 4).getInt();
    if (length < 0 || length > MAX_HEADER_BYTES) {
      throw new IllegalArgumentException("Its header is too long for a plain array.");
    }
    String text = new String(read(in, length).array(), ISO_8859_1);
    Matcher type = TYPE.matcher(text);
    Matcher shape = SHAPE.matcher(text);
    if (!type.find() || !shape.find()) {
      throw new IllegalArgumentException("It must be a flat array of a plain type.");
    }
    return new Header(
        type.group(1).equals(">"),
        type.group(2),
        type.group(3).isEmpty() ? 0 : Integer.parseInt(type.group(3)),
        shape.group(1).isEmpty() ? 1 : Long.parseLong(shape.group(1)));
  }

  private static ScalarType typeOf(Header header) {
    for (ScalarType type : ScalarType.values()) {
      if (kindOf(type).equals(header.kind()) && type.bytes() == header.width()) {
        return type;
      }
    }
    throw new IllegalArgumentException(
        "Its dtype must be float64, complex128, float32 or complex64, but is %s%d."
            .formatted(header.kind(), header.width()));
  }

  private static String kindOf(ScalarType type) {
    return type.isComplex() ? "c" : "f";
  }

  private static ByteBuffer read(InputStream in, int count) throws IOException {
    byte[] bytes = new byte[count];
    if (in.readNBytes(bytes, 0, count) < count) {
      throw new EOFException();
    }
    return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
  }
}
