package io.kernelflux.tensor.internal.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.kernelflux.FileFormatException;
import io.kernelflux.files.Decoding;
import io.kernelflux.tensor.Complex;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;

/** A JSON stream that stands on a value, and whose errors say where. */
public final class JsonInput {
  private static final int MAX_FIELDS = 100_000;
  private static final int MAX_LIST = 1024;

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(32)
                  .maxNameLength(256)
                  .maxStringLength(10_000)
                  .build())
          .enable(
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
          .build();

  /** Reads the value that the input stands on, to its last token. */
  @FunctionalInterface
  public interface Reader<T> {
    T read(JsonInput json) throws IOException;
  }

  /** Reads a field's value, in the same way. */
  @FunctionalInterface
  interface FieldReader {
    void read(String name) throws IOException;
  }

  final JsonParser parser;
  private final String source;

  private JsonInput(JsonParser parser, String source) {
    this.parser = parser;
    this.source = source;
  }

  /** Reads a stream that holds one value. */
  public static <T> T read(InputStream in, String source, Reader<T> reader) throws IOException {
    try (JsonParser parser = FACTORY.createParser(Decoding.utf8(in))) {
      return new JsonInput(parser, source).readWhole(reader);
    } catch (CharConversionException e) {
      throw new FileFormatException(source, 1, 1, "this is not JSON text.");
    }
  }

  /** Field names match whatever their letter case. */
  static String key(String name) {
    return name.strip().toLowerCase(Locale.ROOT);
  }

  JsonLocation here() {
    return parser.currentTokenLocation();
  }

  boolean isAt(JsonToken token) {
    return parser.hasToken(token);
  }

  /** Reads an object, field by field. */
  void fields(String what, FieldReader reader) throws IOException {
    require(isAt(JsonToken.START_OBJECT), what, "an object");
    Set<String> seen = new HashSet<>();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String name = parser.currentName();
      if (!seen.add(name)) {
        throw error("\"%s\" is repeated in %s.", name, what);
      }
      if (seen.size() > MAX_FIELDS) {
        throw error("%s has more than %d entries.", what, MAX_FIELDS);
      }
      parser.nextToken();
      reader.read(name);
    }
  }

  <T> List<T> list(String what, Reader<T> item) throws IOException {
    require(isAt(JsonToken.START_ARRAY), what, "an array");
    List<T> items = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      if (items.size() == MAX_LIST) {
        throw error("%s has more than %d entries.", what, MAX_LIST);
      }
      items.add(item.read(this));
    }
    return items;
  }

  int integer(String what) throws IOException {
    double value = parser.currentToken().isNumeric() ? parser.getDoubleValue() : Double.NaN;
    require(value == (int) value, what, "a whole number below 2^31");
    return (int) value;
  }

  double number(String what) throws IOException {
    require(parser.currentToken().isNumeric(), what, "a number");
    double value = parser.getDoubleValue();
    if (Double.isInfinite(value) && !parser.getText().toLowerCase(Locale.ROOT).contains("inf")) {
      throw error("%s is too large for a double: %s.", what, parser.getText());
    }
    return value;
  }

  /** Reads {@code [re, im]}. */
  Complex complex(String what) throws IOException {
    List<Double> parts = list(what, json -> json.number(what));
    if (parts.size() != 2) {
      throw error("%s must be a number or [re, im], but has %d parts.", what, parts.size());
    }
    return new Complex(parts.get(0), parts.get(1));
  }

  boolean flag(String what) throws IOException {
    require(parser.currentToken().isBoolean(), what, "true or false");
    return parser.getBooleanValue();
  }

  String text(String what) throws IOException {
    require(isAt(JsonToken.VALUE_STRING), what, "a string");
    return parser.getText().strip();
  }

  void require(boolean satisfied, String what, String expected) throws IOException {
    if (!satisfied) {
      throw error("%s must be %s, but is %s.", what, expected, describeValue());
    }
  }

  /** Makes a value, and gives a refusal of it this place. */
  <T> T checked(JsonLocation at, String what, Supplier<T> value) {
    try {
      return value.get();
    } catch (IllegalArgumentException refusal) {
      throw error(at, "%s: %s", what, String.valueOf(refusal.getMessage()));
    }
  }

  @SuppressWarnings("AnnotateFormatMethod")
  FileFormatException error(String template, Object... values) {
    return error(here(), template, values);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  FileFormatException error(JsonLocation at, String template, Object... values) {
    String problem = String.format(Locale.ROOT, template, values);
    return new FileFormatException(source, at.getLineNr(), at.getColumnNr(), problem);
  }

  private <T> T readWhole(Reader<T> reader) throws IOException {
    try {
      if (parser.nextToken() == null) {
        throw new FileFormatException(source, 1, 1, "there is no JSON here; the file is empty.");
      }
      T value = reader.read(this);
      if (parser.nextToken() != null) {
        throw error("there is more after the end of the JSON object.");
      }
      return value;
    } catch (JsonEOFException e) {
      throw error(parser.currentLocation(), "the JSON is cut short.");
    } catch (JsonProcessingException e) {
      // The rest of Jackson's message is advice for programmers.
      String cause =
          e.getOriginalMessage().split(", from `|: enable `| \\(for | \\(start|\\n", 2)[0];
      throw error(parser.currentLocation(), "this is not valid JSON: %s.", cause);
    }
  }

  private String describeValue() throws IOException {
    if (parser.currentToken().isStructStart()) {
      return isAt(JsonToken.START_ARRAY) ? "an array" : "an object";
    }
    String text = parser.getText();
    String shown = text.length() > 40 ? text.substring(0, 40) + "..." : text;
    return isAt(JsonToken.VALUE_STRING) ? '"' + shown + '"' : shown;
  }
}
