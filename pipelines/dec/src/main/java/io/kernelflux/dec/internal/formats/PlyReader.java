package io.kernelflux.dec.internal.formats;

import io.kernelflux.dec.internal.formats.PlyHeader.Element;
import io.kernelflux.dec.internal.formats.PlyHeader.Property;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Reads the vertices, faces, triangle strips and edges of PLY, and passes over all else. */
final class PlyReader {
  private static final int NEXT_STRIP = -1;

  /** What a property is to the mesh. */
  private enum Role {
    X,
    Y,
    Z,
    CORNERS,
    NONE
  }

  private final Input input;
  private final MeshDraft draft;
  private final Records records;
  private final double[] point = new double[3];

  private PlyReader(Input input, MeshDraft draft, Records records) {
    this.input = input;
    this.draft = draft;
    this.records = records;
  }

  static void read(Input input, MeshDraft draft) throws IOException {
    PlyHeader header = PlyHeader.read(input);
    PlyReader reader = new PlyReader(input, draft, header.records());
    for (Element element : header.elements()) {
      reader.readAll(element);
    }
    header.records().endFile();
  }

  private void readAll(Element element) throws IOException {
    Role[] roles = rolesOf(element);
    boolean isVertex = element.name().equals("vertex");
    boolean isStrip = element.name().equals("tristrips");
    for (int index = 0; index < element.count() && roles.length > 0; index++) {
      records.begin(element.name(), index, element.count());
      for (int i = 0; i < roles.length; i++) {
        readValues(element.properties().get(i), roles[i], isStrip);
      }
      records.end();
      if (isVertex) {
        draft.addVertex(point[0], point[1], point[2]);
      } else if (isStrip) {
        draft.endStrip();
      } else {
        draft.endPolygon();
      }
    }
  }

  private void readValues(Property property, Role role, boolean isStrip) throws IOException {
    Scalar lengthType = property.lengthType();
    int length = lengthType == null ? 1 : records.count(lengthType, "a list's length");
    switch (role) {
      case X -> point[0] = records.coordinate(property.type());
      case Y -> point[1] = records.coordinate(property.type());
      case Z -> point[2] = records.coordinate(property.type());
      case CORNERS -> {
        for (int i = 0; i < length; i++) {
          long vertex = records.integer(property.type(), "a vertex index");
          if (isStrip && vertex == NEXT_STRIP) {
            draft.endStrip();
          } else {
            draft.addCorner(vertex);
          }
        }
      }
      case NONE -> records.skip(property.type(), length);
    }
  }

  private Role[] rolesOf(Element element) {
    Role[] roles =
        element.properties().stream().map(p -> roleOf(element.name(), p)).toArray(Role[]::new);
    List<Role> found = Arrays.asList(roles);
    if (element.name().equals("vertex") && !found.containsAll(List.of(Role.X, Role.Y))) {
      throw input.errorAt(0, "the header gives element vertex no properties x and y.");
    }
    if (element.name().equals("face") && element.count() > 0 && !found.contains(Role.CORNERS)) {
      throw input.errorAt(0, "the header gives element face no list vertex_indices.");
    }
    return roles;
  }

  private static Role roleOf(String element, Property property) {
    return switch (element + (property.lengthType() == null ? " " : " list ") + property.name()) {
      case "vertex x" -> Role.X;
      case "vertex y" -> Role.Y;
      case "vertex z" -> Role.Z;
      case "face list vertex_indices",
          "face list vertex_index",
          "tristrips list vertex_indices",
          "edge vertex1",
          "edge vertex2" ->
          Role.CORNERS;
      default -> Role.NONE;
    };
  }
}
