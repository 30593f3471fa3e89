package io.kernelflux.dec.internal.formats;

import static io.kernelflux.dec.internal.formats.Scalar.FLOAT32;
import static io.kernelflux.dec.internal.formats.Scalar.UINT16;
import static io.kernelflux.dec.internal.formats.Scalar.UINT32;
import static io.kernelflux.dec.internal.formats.Scalar.UINT8;

import java.io.IOException;
import java.nio.ByteOrder;

/** Reads STL, and welds the corners whose coordinates are equal. Normals are ignored. */
final class StlReader {
  private static final int HEADER_BYTES = 80;
  private static final int TRIANGLE_BYTES = 50;

  private final Input input;
  private final MeshDraft draft;
  private final Records records;
  private final KeyIndex vertices;
  private final double[] point = new double[3];

  private int facets;
  private int collapsed;
  private String firstCollapsed = "";

  private StlReader(Input input, MeshDraft draft, Records records) {
    this.input = input;
    this.draft = draft;
    this.records = records;
    vertices = new KeyIndex(3, input);
  }

  /** Any count within the limit has a high byte below a tab, and text has none such. */
  static boolean looksBinary(String start) {
    return start.chars().anyMatch(c -> c < '\t') || start.startsWith("\u00FF", HEADER_BYTES + 2);
  }

  static void readBinary(Input input, MeshDraft draft) throws IOException {
    StlReader reader = new StlReader(input, draft, Records.binary(input, ByteOrder.LITTLE_ENDIAN));
    reader.readTriangles();
    reader.noteCollapsed();
  }

  static void readText(Input input, MeshDraft draft) throws IOException {
    StlReader reader = new StlReader(input, draft, Records.text(input));
    while (input.hasWord()) {
      reader.readSolid();
    }
    reader.noteCollapsed();
  }

  private void readTriangles() throws IOException {
    records.begin("the header of a binary STL");
    records.skip(UINT8, HEADER_BYTES);
    int count = records.count(UINT32, "the number of triangles in this binary STL");
    for (int triangle = 0; triangle < count; triangle++) {
      records.begin("STL triangle", triangle, count);
      records.skip(FLOAT32, 3);
      for (int corner = 0; corner < 3; corner++) {
        readCorner();
      }
      records.skip(UINT16, 1);
      endFacet();
    }
    // Some writers add a little text or pad with zeros.
    if (input.has(TRIANGLE_BYTES) && input.preview(TRIANGLE_BYTES).chars().anyMatch(c -> c != 0)) {
      throw input.error(
          "the header counts %d triangles, but more follow. Correct the count.", count);
    }
  }

  private void readSolid() throws IOException {
    if (!input.keyword("solid").startsWith("solid")) {
      throw input.unexpected("solid");
    }
    input.skipLine();
    String keyword = nextKeyword("facet or endsolid");
    while (!keyword.startsWith("endsolid")) {
      switch (keyword) {
        case "facet" -> readFacet();
        case "color" -> input.skipLine();
        default -> throw input.unexpected("facet or endsolid");
      }
      keyword = nextKeyword("facet or endsolid");
    }
    input.skipLine();
  }

  private void readFacet() throws IOException {
    // The normal is passed over as text, since writers spell an undefined one in many ways.
    boolean reachedOuter = false;
    while (!reachedOuter && input.hasWordOnLine()) {
      reachedOuter = input.keyword("a normal").equals("outer");
    }
    if (!reachedOuter) {
      input.expect("outer");
    }
    input.expect("loop");
    String keyword = nextKeyword("vertex or endloop");
    while (keyword.equals("vertex")) {
      readCorner();
      keyword = nextKeyword("vertex or endloop");
    }
    if (!keyword.equals("endloop") || draft.cornerCount() < 3) {
      throw input.unexpected(draft.cornerCount() < 3 ? "a facet's 3 vertices" : "endloop");
    }
    endFacet();
    input.expect("endfacet");
  }

  /** CAD programs leave facets with two equal corners, whose neighbours meet without them. */
  private void endFacet() {
    if (!draft.dropIfCollapsed()) {
      draft.endPolygon();
    } else if (collapsed++ == 0) {
      firstCollapsed =
          "facet " + facets + (input.line() == 0 ? "" : ", which ends on line " + input.line());
    }
    facets++;
  }

  private void noteCollapsed() {
    if (collapsed > 0) {
      input.note(
          0,
          "dropped %s with two equal corners%s %s. Facets are counted from 0."
              .formatted(
                  collapsed == 1 ? "a facet" : collapsed + " facets",
                  collapsed == 1 ? ":" : ", from",
                  firstCollapsed));
    }
  }

  private String nextKeyword(String what) throws IOException {
    input.hasWord();
    return input.keyword(what);
  }

  private void readCorner() throws IOException {
    for (int axis = 0; axis < 3; axis++) {
      point[axis] = records.coordinate(FLOAT32) + 0.0; // The sum turns -0 into 0.
    }
    int vertex = vertices.add(point);
    if (vertex == draft.vertexCount()) {
      draft.addVertex(point[0], point[1], point[2]);
    }
    draft.addCorner(vertex);
  }
}
