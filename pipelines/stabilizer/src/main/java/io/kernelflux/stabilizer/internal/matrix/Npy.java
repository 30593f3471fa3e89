package io.kernelflux.stabilizer.internal.matrix;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.kernelflux.stabilizer.internal.text.Place;
import io.kernelflux.stabilizer.internal.text.Source;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what {@code numpy.save} writes: a header in Python's syntax, and then the elements. */
public final class Npy {
  public static final String SIGNATURE = "\u0093NUMPY";

  private static final int LONGEST_HEADER = 1 << 16;
  private static final int ELEMENTS_PER_READ = 1 << 13;
  private static final Pattern TYPE = Pattern.compile("'descr': *'([<>|])([biu][1248]|f[48])'");
  private static final Pattern SHAPE = Pattern.compile("'shape': *\\((\\d{1,18}), *(\\d{1,18})\\)");
  private static final Pattern BY_COLUMNS = Pattern.compile("'fortran_order': *True");

  private final InputStream in;
  private final Place file;

  private Npy(InputStream in, Source source) {
    this.in = in;
    this.file = source.whole();
  }

  public static BitMatrix read(InputStream in, Source source) throws IOException {
    return new Npy(in, source).readMatrix();
  }

  private BitMatrix readMatrix() throws IOException {
    String header = readHeader();
    Matcher type = TYPE.matcher(header);
    Matcher shape = SHAPE.matcher(header);
    if (!type.find() || !shape.find()) {
      throw file.error(
          "a NumPy check matrix has two dimensions of booleans, integers or floats, but this is "
              + Words.quote(header.substring(0, Math.min(header.length(), 120)).strip())
              + ".");
    }
    BitMatrix matrix =
        new BitMatrix(Long.parseLong(shape.group(1)), Long.parseLong(shape.group(2)), file);
    ByteOrder order = type.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    readElements(matrix, type.group(2), order, BY_COLUMNS.matcher(header).find());
    if (in.read() >= 0) {
      throw file.error("more follows the NumPy array. Save one array to a file.");
    }
    return matrix;
  }

  private String readHeader() throws IOException {
    int version = take(SIGNATURE.length() + 2).get(SIGNATURE.length());
    int length = version == 1 ? take(Short.BYTES).getChar() : take(Integer.BYTES).getInt();
    if (length < 0 || length > LONGEST_HEADER) {
      throw file.error("the NumPy header is corrupt. Save the array again.");
    }
    return new String(take(length).array(), ISO_8859_1);
  }

  private void readElements(BitMatrix matrix, String type, ByteOrder order, boolean byColumns)
      throws IOException {
    int bytes = type.charAt(1) - '0';
    long count = (long) matrix.rows() * matrix.columns();
    for (long first = 0; first < count; first += ELEMENTS_PER_READ) {
      ByteBuffer data = take(bytes * (int) Math.min(ELEMENTS_PER_READ, count - first)).order(order);
      for (long i = first; data.hasRemaining(); i++) {
        double value = next(data, type.charAt(0) == 'f', bytes);
        if (value != 0) {
          int row = (int) (byColumns ? i % matrix.rows() : i / matrix.columns());
          int column = (int) (byColumns ? i / matrix.rows() : i % matrix.columns());
          if (value != 1) {
            throw file.error(
                BitMatrix.format(
                    "entry [%d, %d] is neither 0 nor 1. Reduce it modulo 2.", row, column));
          }
          matrix.set(row, column);
        }
      }
    }
  }

  private static double next(ByteBuffer data, boolean real, int bytes) {
    return switch (bytes) {
      case 1 -> data.get();
      case 2 -> data.getShort();
      case 4 -> real ? data.getFloat() : (double) data.getInt();
      default -> real ? data.getDouble() : (double) data.getLong();
    };
  }

  private ByteBuffer take(int length) throws IOException {
    byte[] bytes = in.readNBytes(length);
    if (bytes.length < length) {
      throw file.error("the NumPy file is cut short. Copy or save it again.");
    }
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
