package io.kernelflux.dec.internal.formats;

import java.io.IOException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a PLY header declares, and how the records after it are encoded. */
record PlyHeader(List<Element> elements, Records records) {
  private static final int MAX_DECLARATIONS = 10_000;

  record Element(String name, int count, List<Property> properties) {}

  /** A value, or a list of them that starts with its length. */
  record Property(String name, Scalar type, @Nullable Scalar lengthType) {}

  /** Leaves the input at the first record. */
  static PlyHeader read(Input input) throws IOException {
    input.expect("ply");
    List<Element> elements = new ArrayList<>();
    String format = "";
    for (int lines = 0; lines < MAX_DECLARATIONS; lines++) {
      input.skipLine();
      input.hasWord();
      switch (input.keyword("end_header")) {
        case "format" -> format = input.keyword("the format");
        case "element" -> elements.add(readElement(input));
        case "property" -> {
          if (elements.isEmpty()) {
            throw input.error("a property must follow an element.");
          }
          elements.get(elements.size() - 1).properties().add(readProperty(input));
        }
        case "end_header" -> {
          return new PlyHeader(elements, recordsOf(format, input));
        }
        default -> {} // Comments, and the notes that some writers leave without a keyword.
      }
    }
    throw input.error("there is no end_header in the first " + MAX_DECLARATIONS + " lines.");
  }

  private static Element readElement(Input input) throws IOException {
    String name = input.keyword("an element's name").replaceAll("\\W", "?");
    int count = Records.text(input).count(Scalar.INT32, "the count of element " + name);
    return new Element(name, count, new ArrayList<>());
  }

  private static Property readProperty(Input input) throws IOException {
    String type = input.keyword("a type");
    Scalar lengthType = null;
    if (type.equals("list")) {
      lengthType = scalar(input.keyword("a type"), input);
      type = input.keyword("a type");
    }
    Scalar valueType = scalar(type, input);
    return new Property(input.keyword("a property's name"), valueType, lengthType);
  }

  private static Scalar scalar(String name, Input input) {
    return Scalar.inPly(name)
        .orElseThrow(() -> input.unexpected("a PLY type, such as float or int"));
  }

  private static Records recordsOf(String format, Input input) throws IOException {
    Records records =
        switch (format) {
          case "ascii" -> Records.text(input);
          case "binary_little_endian" -> Records.binary(input, ByteOrder.LITTLE_ENDIAN);
          case "binary_big_endian" -> Records.binary(input, ByteOrder.BIG_ENDIAN);
          default ->
              throw input.error(
                  "the header needs a format: ascii, binary_little_endian or binary_big_endian.");
        };
    input.skipLine();
    return records;
  }
}
