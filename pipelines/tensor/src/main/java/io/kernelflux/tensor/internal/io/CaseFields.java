package io.kernelflux.tensor.internal.io;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonToken;
import io.kernelflux.tensor.TensorCase;
import io.kernelflux.tensor.TensorOp;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One object in a file of benchmark cases. */
public final class CaseFields {
  private @Nullable String name;
  private @Nullable TensorFields tensor;
  private @Nullable TensorOp op;

  private CaseFields() {}

  /** Reads an array of cases, or an object that has one as {@code cases}. */
  public static List<TensorCase> readAll(JsonInput json) throws IOException {
    JsonLocation start = json.here();
    List<TensorCase> cases = new ArrayList<>();
    JsonInput.FieldReader array = name -> cases.addAll(json.list("\"cases\"", CaseFields::read));
    if (json.isAt(JsonToken.START_ARRAY)) {
      array.read("cases");
    } else {
      json.fields(
          "a file of cases",
          name -> {
            if (JsonInput.key(name).equals("cases")) {
              array.read(name);
            } else {
              json.parser.skipChildren();
            }
          });
    }
    if (cases.isEmpty()) {
      throw json.error(start, "there are no \"cases\".");
    }
    return List.copyOf(cases);
  }

  private static TensorCase read(JsonInput json) throws IOException {
    JsonLocation start = json.here();
    CaseFields fields = new CaseFields();
    json.fields("a case", name -> fields.readField(json, name));
    if (fields.name == null || fields.tensor == null || fields.op == null) {
      throw json.error(start, "a case needs a \"name\", a \"tensor\" and an \"op\".");
    }
    return new TensorCase(fields.name, fields.tensor.space(), fields.tensor.scalar(), fields.op);
  }

  private void readField(JsonInput json, String field) throws IOException {
    switch (JsonInput.key(field)) {
      case "name" -> name = json.text("\"name\"");
      case "tensor" -> tensor = new TensorFields(json);
      case "op" -> op = RequestFields.readOperation(json);
      default -> json.parser.skipChildren();
    }
  }
}
