package io.kernelflux.qec.internal.collect;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The JSON objects in the cells of sinter's CSV, whose values are strings, numbers and booleans.
 */
public final class FlatJson {
  private static final JsonFactory JSON = new JsonFactory();

  private FlatJson() {}

  /** Sorts the keys, so that equal maps give equal text. */
  public static String write(Map<String, ?> fields) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      json.writeStartObject();
      for (Map.Entry<String, ?> field : new TreeMap<>(fields).entrySet()) {
        json.writeObjectField(field.getKey(), field.getValue());
      }
      json.writeEndObject();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return text.toString();
  }

  /**
   * The fields that are neither nested nor null. Any JSON but an object has none.
   *
   * @throws IllegalArgumentException if the text is neither JSON nor empty
   */
  public static SortedMap<String, Object> read(String text) {
    SortedMap<String, Object> fields = new TreeMap<>();
    try (JsonParser json = JSON.createParser(text)) {
      boolean isObject = json.nextToken() == JsonToken.START_OBJECT;
      while (isObject && json.nextToken() == JsonToken.FIELD_NAME) {
        String name = json.currentName();
        switch (json.nextToken()) {
          case VALUE_STRING -> fields.put(name, json.getText());
          case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> fields.put(name, json.getNumberValue());
          case VALUE_TRUE, VALUE_FALSE -> fields.put(name, json.getBooleanValue());
          default -> json.skipChildren();
        }
      }
    } catch (IOException malformed) {
      throw new IllegalArgumentException("'" + text + "' is not JSON.", malformed);
    }
    return fields;
  }
}
