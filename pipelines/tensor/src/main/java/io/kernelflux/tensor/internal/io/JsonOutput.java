package io.kernelflux.tensor.internal.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import io.kernelflux.ByteProgress;
import io.kernelflux.files.FileIo;
import io.kernelflux.tensor.Space;
import io.kernelflux.tensor.Subblock;
import io.kernelflux.tensor.TensorSpace;
import io.kernelflux.tensor.internal.Numbers;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes JSON objects whose arrays have an entry a line. Numbers read back to the same bits. */
public final class JsonOutput {
  private static final int ENTRIES_PER_REPORT = 4096;

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET, StreamWriteFeature.AUTO_CLOSE_CONTENT)
          .disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS)
          .build();

  private final JsonGenerator json;
  private final ByteProgress meter;

  private JsonOutput(JsonGenerator json, ByteProgress meter) {
    this.json = json;
    this.meter = meter;
  }

  /** The fields of an object, in order. */
  public static final class Fields implements FileIo.Printer {
    private final Map<String, Object> values = new LinkedHashMap<>();

    public Fields add(String name, Object value) {
      values.put(name, value);
      return this;
    }

    public Fields addSides(TensorSpace space) {
      return add("codomain", space.codomain()).add("domain", space.domain());
    }

    @Override
    public void print(OutputStream out, ByteProgress meter) throws IOException {
      try (JsonGenerator json = FACTORY.createGenerator(out)) {
        json.setPrettyPrinter(new Lines());
        new JsonOutput(json, meter).object(values);
        json.writeRaw('\n');
      }
    }
  }

  private void object(Map<String, ?> fields) throws IOException {
    json.writeStartObject();
    for (Map.Entry<String, ?> field : fields.entrySet()) {
      json.writeFieldName(field.getKey());
      value(field.getValue());
    }
    json.writeEndObject();
  }

  private void value(Object value) throws IOException {
    if (value instanceof Numbers numbers) {
      data(numbers);
    } else if (value instanceof List<?> items) {
      array(items);
    } else if (value instanceof Fields fields) {
      object(fields.values);
    } else if (value instanceof Space space) {
      Fields sectors = new Fields();
      space.degeneracies().forEach(sectors::add);
      value(new Fields().add("sectors", sectors).add("dual", space.isDual()));
    } else if (value instanceof Subblock.Tree tree) {
      value(new Fields().add("uncoupled", tree.uncoupled()).add("inner", tree.inner()));
    } else if (value instanceof Subblock it) {
      value(
          new Fields()
              .add("coupled", it.coupled())
              .add("row", it.row())
              .add("column", it.column())
              .add("offset", it.offset())
              .add("shape", it.shape())
              .add("strides", it.strides()));
    } else {
      json.writeObject(value);
    }
  }

  private void array(List<?> items) throws IOException {
    json.writeStartArray();
    for (int i = 0; i < items.size(); i++) {
      if (items.size() > ENTRIES_PER_REPORT) {
        report(i, items.size());
      }
      value(items.get(i));
    }
    json.writeEndArray();
  }

  private void data(Numbers numbers) throws IOException {
    json.writeStartArray();
    for (int i = 0; i < numbers.elements(); i++) {
      report(i, numbers.elements());
      if (numbers.type().isComplex()) {
        json.writeStartArray();
        number(numbers, 2 * i);
        number(numbers, 2 * i + 1);
        json.writeEndArray();
      } else {
        number(numbers, i);
      }
    }
    json.writeEndArray();
  }

  private void number(Numbers numbers, int index) throws IOException {
    if (numbers.type().isSinglePrecision()) {
      json.writeNumber((float) numbers.get(index));
    } else {
      json.writeNumber(numbers.get(index));
    }
  }

  /** The length of the text is not known beforehand, so this counts entries. */
  private void report(int done, int total) {
    if (done % ENTRIES_PER_REPORT == 0) {
      meter.update(done, total);
    }
  }

  /** Breaks lines in the outermost object and in its arrays. */
  private static final class Lines extends MinimalPrettyPrinter {
    private static final long serialVersionUID = 1;
    private static final List<String> INDENTS = List.of("\n", "\n  ", "\n    ");

    @Override
    public void beforeObjectEntries(JsonGenerator json) throws IOException {
      breakLine(json, 0, "");
    }

    @Override
    public void beforeArrayValues(JsonGenerator json) throws IOException {
      breakLine(json, 0, "");
    }

    @Override
    public void writeObjectFieldValueSeparator(JsonGenerator json) throws IOException {
      json.writeRaw(": ");
    }

    @Override
    public void writeObjectEntrySeparator(JsonGenerator json) throws IOException {
      json.writeRaw(',');
      breakLine(json, 0, " ");
    }

    @Override
    public void writeArrayValueSeparator(JsonGenerator json) throws IOException {
      writeObjectEntrySeparator(json);
    }

    @Override
    public void writeEndObject(JsonGenerator json, int entries) throws IOException {
      breakLine(json, 1, "");
      json.writeRaw('}');
    }

    @Override
    public void writeEndArray(JsonGenerator json, int values) throws IOException {
      if (values > 0) {
        breakLine(json, 1, "");
      }
      json.writeRaw(']');
    }

    private static void breakLine(JsonGenerator json, int outdent, String otherwise)
        throws IOException {
      int depth = json.getOutputContext().getNestingDepth();
      json.writeRaw(depth < INDENTS.size() ? INDENTS.get(depth - outdent) : otherwise);
    }
  }
}
