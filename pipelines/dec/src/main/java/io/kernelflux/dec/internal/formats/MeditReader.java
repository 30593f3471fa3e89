package io.kernelflux.dec.internal.formats;

import static io.kernelflux.dec.internal.formats.Scalar.FLOAT64;
import static io.kernelflux.dec.internal.formats.Scalar.INT32;

import java.io.IOException;

/**
 * Reads the text form of Medit's .mesh. The reference that ends each record is a group's number.
 */
final class MeditReader {
  private final Input input;
  private final MeshDraft draft;
  private final Records records;
  private int coordinates = 3;

  private MeditReader(Input input, MeshDraft draft) {
    this.input = input;
    this.draft = draft;
    records = Records.text(input);
  }

  static void read(Input input, MeshDraft draft) throws IOException {
    draft.countFromOne();
    input.expect("MeshVersionFormatted");
    MeditReader reader = new MeditReader(input, draft);
    reader.nextCount("the version");
    while (input.hasWord()) {
      String keyword = input.keyword("a keyword");
      if (keyword.equals("end")) {
        return;
      }
      reader.readSection(keyword);
    }
    input.note(0, "the file has no End, so it may be cut short.");
  }

  private void readSection(String keyword) throws IOException {
    switch (keyword) {
      case "dimension" -> {
        coordinates = nextCount("the dimension");
        if (coordinates != 2 && coordinates != 3) {
          throw input.unexpected("the dimension 2 or 3");
        }
      }
      case "vertices" -> readVertices();
      case "edges" -> readElements("edge", 2, 2);
      case "edgesp2" -> readElements("edge", 2, 3);
      case "triangles" -> readElements("triangle", 3, 3);
      case "trianglesp2" -> readElements("triangle", 3, 6);
      case "quadrilaterals" -> readElements("quadrilateral", 4, 4);
      case "quadrilateralsq2" -> readElements("quadrilateral", 4, 9);
      case "tetrahedra" -> readElements("tetrahedron", 4, 4);
      case "tetrahedrap2" -> readElements("tetrahedron", 4, 10);
      default -> skipSection(keyword);
    }
  }

  private void readVertices() throws IOException {
    int count = nextCount("the number of vertices");
    for (int vertex = 0; vertex < count; vertex++) {
      records.begin("vertex", vertex, count);
      draft.addVertex(
          records.coordinate(FLOAT64),
          records.coordinate(FLOAT64),
          coordinates == 3 ? records.coordinate(FLOAT64) : 0);
      draft.addCorner(draft.vertexCount() - 1);
      readReference();
      draft.endSimplex();
    }
  }

  private void readElements(String shape, int corners, int nodes) throws IOException {
    int count = nextCount("the number of elements");
    for (int element = 0; element < count; element++) {
      records.begin(shape, element, count);
      for (int corner = 0; corner < corners; corner++) {
        draft.addCorner(input.integer("a vertex index") - 1);
      }
      records.skip(INT32, nodes - corners);
      readReference();
      if (shape.equals("quadrilateral")) {
        draft.endPolygon();
      } else {
        draft.endSimplex();
      }
    }
  }

  private void readReference() throws IOException {
    draft.label(draft.groups().numbered(records.number(INT32, "a reference")));
    records.end();
  }

  /** Passes over such as Corners and Normals, but not over elements, which would leave a hole. */
  private void skipSection(String keyword) throws IOException {
    if (!Character.isLetter(keyword.charAt(0))) {
      throw input.unexpected("a keyword, or else the count before it is too low");
    }
    String quoted = input.quotedWord();
    if (keyword.matches(
            "(hexahedra|prisms|pyramids|pentahedra)([pq]\\d)?|(edges|triangles|quadrilaterals|tetrahedra)[pq]\\d")
        && nextCount("the number of elements") > 0) {
      throw input.error(
          "%s are not supported. Mesh with edges, triangles, quadrilaterals or tetrahedra.",
          quoted);
    }
    while (input.hasWord() && !Character.isLetter(input.peek())) {
      input.skipLine();
    }
  }

  private int nextCount(String what) throws IOException {
    input.hasWord();
    return records.count(INT32, what);
  }
}
