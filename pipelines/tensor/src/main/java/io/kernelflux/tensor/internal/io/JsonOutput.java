package io.kernelflux.tensor.internal.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import io.kernelflux.ByteProgress;
import io.kernelflux.tensor.Complex;
import io.kernelflux.tensor.Space;
import io.kernelflux.tensor.Subblock;
import io.kernelflux.tensor.TensorSpace;
import io.kernelflux.tensor.internal.Numbers;
import java.io.IOException;
import java.io.OutputStream;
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

  private interface Body {
    void write(JsonOutput output) throws IOException;
  }

  private final JsonGenerator json;
  private final ByteProgress meter;

  private JsonOutput(JsonGenerator json, ByteProgress meter) {
    this.json = json;
    this.meter = meter;
  }

  public static void tensor(Contents tensor, OutputStream out, ByteProgress meter)
      throws IOException {
    object(
        out,
        meter,
        output -> {
          output.json.writeStringField("symmetry", tensor.space().symmetry().toString());
          output.json.writeStringField("scalar", tensor.numbers().type().toString());
          output.sides(tensor.space());
          output.data(tensor.numbers());
        });
  }

  public static void dense(List<Integer> shape, Numbers data, OutputStream out, ByteProgress meter)
      throws IOException {
    object(
        out,
        meter,
        output -> {
          output.list("shape", shape);
          output.data(data);
        });
  }

  public static void layout(List<Subblock> subblocks, OutputStream out, ByteProgress meter)
      throws IOException {
    object(out, meter, output -> output.subblocks(subblocks));
  }

  /** An inner product, as {@code [re, im]} if {@code complex}, and a norm. */
  public static void inner(Complex inner, boolean complex, double norm, OutputStream out)
      throws IOException {
    object(
        out,
        ByteProgress.NONE,
        output -> {
          if (complex) {
            output.list("inner", List.of(inner.re(), inner.im()));
          } else {
            output.json.writeNumberField("inner", inner.re());
          }
          output.json.writeNumberField("norm", norm);
        });
  }

  /** All of a tensor that NumPy's array does not say. */
  static void header(TensorSpace space, OutputStream out) throws IOException {
    object(
        out,
        ByteProgress.NONE,
        output -> {
          output.json.writeNumberField("version", TensorFields.VERSION);
          output.json.writeStringField("symmetry", space.symmetry().toString());
          output.sides(space);
        });
  }

  private static void object(OutputStream out, ByteProgress meter, Body body) throws IOException {
    try (JsonGenerator json = FACTORY.createGenerator(out)) {
      json.setPrettyPrinter(new Lines());
      json.writeStartObject();
      body.write(new JsonOutput(json, meter));
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  private void sides(TensorSpace space) throws IOException {
    side("codomain", space.codomain());
    side("domain", space.domain());
  }

  private void side(String field, List<Space> spaces) throws IOException {
    json.writeArrayFieldStart(field);
    for (Space space : spaces) {
      json.writeStartObject();
      json.writeObjectFieldStart("sectors");
      for (Map.Entry<String, Integer> sector : space.degeneracies().entrySet()) {
        json.writeNumberField(sector.getKey(), sector.getValue());
      }
      json.writeEndObject();
      json.writeBooleanField("dual", space.isDual());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void data(Numbers numbers) throws IOException {
    json.writeArrayFieldStart("data");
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

  private void subblocks(List<Subblock> subblocks) throws IOException {
    json.writeArrayFieldStart("subblocks");
    for (int i = 0; i < subblocks.size(); i++) {
      report(i, subblocks.size());
      Subblock subblock = subblocks.get(i);
      json.writeStartObject();
      json.writeStringField("coupled", subblock.coupled());
      tree("row", subblock.row());
      tree("column", subblock.column());
      json.writeNumberField("offset", subblock.offset());
      list("shape", subblock.shape());
      list("strides", subblock.strides());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void tree(String field, Subblock.Tree tree) throws IOException {
    json.writeObjectFieldStart(field);
    list("uncoupled", tree.uncoupled());
    list("inner", tree.inner());
    json.writeEndObject();
  }

  private void list(String field, List<?> stringsOrNumbers) throws IOException {
    json.writeArrayFieldStart(field);
    for (Object item : stringsOrNumbers) {
      json.writeObject(item);
    }
    json.writeEndArray();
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
