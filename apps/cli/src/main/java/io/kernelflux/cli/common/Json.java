package io.kernelflux.cli.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.core.util.Separators.Spacing;
import io.kernelflux.ByteProgress;
import io.kernelflux.files.FileIo;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;

/** Renders {@link Fields}, or a list of them, as indented JSON. */
public final class Json {
  private Json() {}

  public static String of(Object value) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    try {
      streamed(value).print(text, ByteProgress.NONE);
    } catch (IOException e) {
      throw new AssertionError("An array cannot fail to be written", e);
    }
    return text.toString(UTF_8);
  }

  /** For what is too large to hold as text. */
  public static FileIo.Printer streamed(Object value) {
    return (out, meter) -> {
      try (JsonGenerator json = new JsonFactory().createGenerator(out)) {
        Separators colon = new Separators().withObjectFieldValueSpacing(Spacing.AFTER);
        json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
        json.setPrettyPrinter(
            new DefaultPrettyPrinter(colon)
                .withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE));
        write(value, json);
        json.writeRaw('\n');
      }
    };
  }

  private static void write(Object value, JsonGenerator json) throws IOException {
    if (value instanceof Fields fields) {
      json.writeStartObject();
      for (Map.Entry<String, Object> field : fields.asMap().entrySet()) {
        json.writeFieldName(field.getKey());
        write(field.getValue(), json);
      }
      json.writeEndObject();
    } else if (value instanceof Iterable<?> items) {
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
