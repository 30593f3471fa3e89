package io.kernelflux.tensor.internal.io;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.kernelflux.ByteProgress;
import io.kernelflux.files.internal.NpyHeader;
import io.kernelflux.tensor.ScalarType;
import io.kernelflux.tensor.internal.Numbers;
import io.kernelflux.tensor.internal.Sizes;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.List;

/**
 * NumPy's format for one array, as far as tensors need it: numbers, and one string. What is not
 * such an array is an {@link IllegalArgumentException}.
 */
public final class NumberArrays {
  private static final int MAX_TEXT_BYTES = 16 << 20;
  private static final int BUFFER_BYTES = 1 << 16;
  private static final Charset UTF_32LE = Charset.forName("UTF-32LE");

  private NumberArrays() {}

  /** Writes column-major numbers. */
  public static void write(List<Integer> shape, Numbers data, OutputStream out, ByteProgress meter)
      throws IOException {
    NpyHeader.write(kindOf(data.type()), data.type().bytes(), shape, out);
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
    NpyHeader.write('U', bytes.length / Integer.BYTES, List.of(), out);
    out.write(bytes);
  }

  static Numbers readNumbers(InputStream in) throws IOException {
    return readNumbers(readHeader(in), in);
  }

  /** The elements, in the order of the file. */
  static Numbers readNumbers(NpyHeader header, InputStream in) throws IOException {
    ScalarType type = typeOf(header);
    int length = Sizes.numbersOnHeap(Sizes.elements(header.shape()), type);
    Object array = type.isSinglePrecision() ? new float[length] : new double[length];
    int width = type.bytes() / Sizes.parts(type);
    for (int done = 0; done < length; ) {
      int count = Math.min(BUFFER_BYTES / width, length - done);
      ByteBuffer buffer = header.readData(in, count * width);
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
    NpyHeader header = readHeader(in);
    boolean unicode = header.kind() == 'U' && header.order().equals(LITTLE_ENDIAN);
    long bytes = (unicode ? 4L : 1L) * header.width();
    if (!(unicode || header.kind() == 'S') || lengthOf(header) != 1 || bytes > MAX_TEXT_BYTES) {
      throw new IllegalArgumentException("It must be one string of at most 16 MiB.");
    }
    return new String(header.readData(in, (int) bytes).array(), unicode ? UTF_32LE : UTF_8);
  }

  private static NpyHeader readHeader(InputStream in) throws IOException {
    return NpyHeader.read(in)
        .filter(header -> header.shape().size() <= 1)
        .orElseThrow(
            () -> new IllegalArgumentException("It must be a flat NumPy array of a plain type."));
  }

  private static long lengthOf(NpyHeader header) {
    return header.shape().isEmpty() ? 1 : header.shape().get(0);
  }

  private static ScalarType typeOf(NpyHeader header) {
    for (ScalarType type : ScalarType.values()) {
      if (kindOf(type) == header.kind() && type.bytes() == header.width()) {
        return type;
      }
    }
    throw new IllegalArgumentException(
        "Its dtype must be float64, complex128, float32 or complex64, but is %s."
            .formatted(header.type()));
  }

  private static char kindOf(ScalarType type) {
    return type.isComplex() ? 'c' : 'f';
  }
}
