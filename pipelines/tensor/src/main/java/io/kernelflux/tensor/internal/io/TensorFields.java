package io.kernelflux.tensor.internal.io;

import com.fasterxml.jackson.core.JsonLocation;
import io.kernelflux.tensor.FusionRules;
import io.kernelflux.tensor.ScalarType;
import io.kernelflux.tensor.Space;
import io.kernelflux.tensor.Symmetry;
import io.kernelflux.tensor.TensorSpace;
import io.kernelflux.tensor.internal.Sizes;
import io.kernelflux.tensor.internal.io.TensorArchive.Contents;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A tensor's JSON object. Its fields come in any order, so they are judged once all are read. */
public final class TensorFields {
  static final int VERSION = 1;

  /** In all the spaces of a tensor. */
  private static final int MAX_SECTORS = 100_000;

  private final JsonInput json;
  private final JsonLocation start;
  private final FusionRules[] custom;
  private @Nullable Symmetry symmetry;
  private @Nullable ScalarType scalar;
  private @Nullable List<SpaceFields> codomain;
  private @Nullable List<SpaceFields> domain;
  private @Nullable Elements data;
  private int sectors;

  public TensorFields(JsonInput json, FusionRules... custom) throws IOException {
    this.json = json;
    this.start = json.here();
    this.custom = custom;
    json.fields("a tensor", this::readField);
  }

  Contents contents() {
    TensorSpace space = space();
    return new Contents(space, required(data, "data").toNumbers(scalar(), space.size()));
  }

  ScalarType scalar() {
    if (scalar != null) {
      return scalar;
    }
    return data == null ? ScalarType.FLOAT64 : data.evidentType();
  }

  /** Spaces whose data would fit an array. */
  TensorSpace space() {
    Symmetry known = required(symmetry, "symmetry");
    List<Space> outgoing = spaces(known, required(codomain, "codomain"), "codomain", 0);
    List<Space> incoming = spaces(known, required(domain, "domain"), "domain", outgoing.size());
    return json.checked(
        start,
        "\"codomain\" and \"domain\"",
        () -> {
          TensorSpace space = TensorSpace.of(known, outgoing, incoming);
          Sizes.numbers(space.size(), scalar());
          return space;
        });
  }

  private void readField(String name) throws IOException {
    String what = '"' + name + '"';
    switch (JsonInput.key(name)) {
      case "symmetry" -> {
        String text = json.text(what);
        symmetry = json.checked(json.here(), what, () -> Symmetry.parse(text, custom));
      }
      case "scalar" -> scalar = readScalar(what);
      case "codomain" -> codomain = json.list(what, item -> new SpaceFields(what));
      case "domain" -> domain = json.list(what, item -> new SpaceFields(what));
      case "data" -> data = new Elements(json);
      case "version" -> json.require(json.integer(what) == VERSION, what, "1 for this release");
      default -> json.parser.skipChildren();
    }
  }

  private ScalarType readScalar(String what) throws IOException {
    String name = json.text(what);
    for (ScalarType type : ScalarType.values()) {
      if (type.name().equalsIgnoreCase(name)) {
        return type;
      }
    }
    throw json.error(
        "%s must be float64, complex128, float32 or complex64, but is \"%s\".", what, name);
  }

  private List<Space> spaces(Symmetry known, List<SpaceFields> side, String field, int firstLeg) {
    List<Space> spaces = new ArrayList<>();
    for (SpaceFields each : side) {
      String what = "leg %d (%s[%d])".formatted(firstLeg + spaces.size(), field, spaces.size());
      Space space = json.checked(each.start, what, () -> Space.of(known, each.degeneracies));
      spaces.add(each.dual ? space.dual() : space);
    }
    return spaces;
  }

  private <T> T required(@Nullable T value, String field) {
    if (value == null) {
      throw json.error(start, "the tensor has no \"%s\".", field);
    }
    return value;
  }

  private final class SpaceFields {
    final JsonLocation start = json.here();
    final Map<String, Integer> degeneracies = new LinkedHashMap<>();
    boolean dual;
    private boolean hasSectors;

    SpaceFields(String side) throws IOException {
      int index = json.parser.getParsingContext().getParent().getCurrentIndex();
      String what = "space %d of %s".formatted(index, side);
      json.fields(what, name -> readField(name, what));
      if (!hasSectors) {
        throw json.error(start, "%s has no \"sectors\".", what);
      }
    }

    private void readField(String name, String space) throws IOException {
      switch (JsonInput.key(name)) {
        case "dual" -> dual = json.flag("\"dual\" of " + space);
        case "sectors" -> {
          hasSectors = true;
          json.fields("\"sectors\" of " + space, label -> readSector(label, space));
        }
        default ->
            throw json.error(
                "%s has a field \"%s\", but may have only \"sectors\" and \"dual\".", space, name);
      }
    }

    private void readSector(String label, String space) throws IOException {
      if (++sectors > MAX_SECTORS) {
        throw json.error("the spaces have more than %d \"sectors\".", MAX_SECTORS);
      }
      degeneracies.put(label, json.integer("the degeneracy of \"" + label + "\" in " + space));
    }
  }
}
