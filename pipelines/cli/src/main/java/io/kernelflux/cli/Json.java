package io.kernelflux.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.core.util.Separators.Spacing;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;

/** Renders {@link Fields}, or a list of them, as indented JSON. */
final class Json {
  private Json() {}

  static String of(Object value) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
      Separators colon = new Separators().withObjectFieldValueSpacing(Spacing.AFTER);
      json.setPrettyPrinter(
          new DefaultPrettyPrinter(colon)
              .withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE));
      write(value, json);
    } catch (IOException e) {
      throw new AssertionError("A string cannot fail to be written", e);
    }
    return text + "\n";
  }

  private static void write(Object value, JsonGenerator json) throws IOException {
    if (value instanceof Fields fields) {
      json.writeStartObject();
      for (Map.Entry<String, Object> field : fields.asMap().entrySet()) {
        json.writeFieldName(field.getKey());
        write(field.getValue(), json);
      }
      json.writeEndObject();
    } else if (value instanceof List<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        write(item, json);
      }
      json.writeEndArray();
    } else {
      json.writeObject(value);
    }
  }
}
