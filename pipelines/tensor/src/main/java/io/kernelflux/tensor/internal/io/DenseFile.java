package io.kernelflux.tensor.internal.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonLocation;
import io.kernelflux.FileFormatException;
import io.kernelflux.files.internal.NpyHeader;
import io.kernelflux.tensor.ScalarType;
import io.kernelflux.tensor.internal.Numbers;
import io.kernelflux.tensor.internal.Sizes;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A dense array from a file: NumPy's, in either order, or JSON with a shape and data. */
public record DenseFile(List<Integer> shape, Numbers numbers) {
  public static DenseFile read(InputStream stream, String source) throws IOException {
    InputStream in = new BufferedInputStream(stream, 1 << 16);
    in.mark(NpyHeader.SIGNATURE.length());
    String start = new String(in.readNBytes(NpyHeader.SIGNATURE.length()), ISO_8859_1);
    in.reset();
    if (!start.equals(NpyHeader.SIGNATURE)) {
      return JsonInput.read(in, source, json -> new Fields(json).array());
    }
    try {
      return readNumPy(in);
    } catch (EOFException e) {
      throw new FileFormatException(source, "the NumPy array is cut short.");
    } catch (IllegalArgumentException refusal) {
      throw new FileFormatException(source, String.valueOf(refusal.getMessage()));
    }
  }

  private static DenseFile readNumPy(InputStream in) throws IOException {
    NpyHeader header =
        NpyHeader.read(in)
            .orElseThrow(
                () -> new IllegalArgumentException("It must be an array of a plain type."));
    List<Integer> shape =
        header.shape().stream()
            .map(n -> Sizes.numbers(n.doubleValue(), ScalarType.FLOAT64))
            .toList();
    Numbers numbers =
        header.holdsReals() && header.kind() != 'f'
            ? readIntegers(header, in)
            : NumberArrays.readNumbers(header, in);
    if (header.byColumns()) {
      return new DenseFile(shape, numbers);
    }
    List<Integer> strides =
        IntStream.rangeClosed(1, shape.size())
            .mapToObj(next -> (int) Sizes.elements(shape.subList(next, shape.size())))
            .toList();
    return new DenseFile(shape, numbers.gather(0, shape, strides));
  }

  /** An operator that is typed in as a list, such as Pauli's Z, has an integer dtype. */
  private static Numbers readIntegers(NpyHeader header, InputStream in) throws IOException {
    double[] values =
        new double[Sizes.numbersOnHeap(Sizes.elements(header.shape()), ScalarType.FLOAT64)];
    for (int i = 0; i < values.length; i++) {
      double value = header.next(header.readData(in, header.width()));
      values[i] =
          header.kind() == 'u' && value < 0
              ? value + Math.scalb(1.0, Byte.SIZE * header.width())
              : value;
    }
    return new Numbers(ScalarType.FLOAT64, values);
  }

  private static final class Fields {
    private final JsonInput json;
    private @Nullable List<Integer> shape;
    private @Nullable Elements data;

    Fields(JsonInput json) {
      this.json = json;
    }

    DenseFile array() throws IOException {
      JsonLocation start = json.here();
      json.fields("a dense array", this::readField);
      List<Integer> lengths = shape;
      if (lengths == null || data == null) {
        throw json.error(start, "a dense array needs \"shape\" and \"data\".");
      }
      int elements =
          json.checked(
              start, "\"shape\"", () -> Sizes.numbers(Sizes.elements(lengths), ScalarType.FLOAT64));
      return new DenseFile(List.copyOf(lengths), data.toNumbers(data.evidentType(), elements));
    }

    private void readField(String name) throws IOException {
      switch (JsonInput.key(name)) {
        case "shape" ->
            shape = json.list("\"shape\"", item -> item.integer("a length in \"shape\""));
        case "data" -> data = new Elements(json);
        default -> json.parser.skipChildren();
      }
    }
  }
}
