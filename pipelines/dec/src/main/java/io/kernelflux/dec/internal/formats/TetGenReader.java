package io.kernelflux.dec.internal.formats;

import static io.kernelflux.dec.internal.formats.Scalar.FLOAT64;
import static io.kernelflux.dec.internal.formats.Scalar.INT32;

import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.internal.formats.MeshContent.Values;
import io.kernelflux.files.Decoding;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads a mesh from the files of TetGen or Triangle, which share a name but for the extension. The
 * {@code .node} and {@code .ele} files are needed. Markers, and a cell's first attribute if it is
 * whole, are the numbers of groups. Attributes are fields too.
 */
public final class TetGenReader {
  private static final Pattern NAME = Pattern.compile("(?i)(.*)\\.(node|ele|face|edge)(\\.gz)?");
  private static final int MAX_ATTRIBUTES = 1000;

  /** A file of the mesh, with its extension. */
  public record Part(String kind, Path file) {}

  private final Input nodes;
  private final MeshDraft draft;

  private Input input;
  private Input cells;
  private Records records;
  private int dimension;
  private long firstIndex;
  private boolean curved;
  private final Table nodeAttributes = new Table();
  private final Table cellAttributes = new Table();

  /** Reads the {@code .node} file. */
  public TetGenReader(InputStream in, String name) throws IOException {
    nodes = new Input(Decoding.utf8(in), name);
    input = nodes;
    cells = nodes;
    records = Records.text(nodes);
    draft = new MeshDraft(nodes);
    readNodes();
  }

  /**
   * Returns the files of the mesh that a file belongs to, from its nodes on, or none. It blocks.
   */
  public static List<Part> partsOf(Path file) {
    Matcher name = NAME.matcher(String.valueOf(file.getFileName()));
    if (!name.matches()) {
      return List.of();
    }
    boolean capitals = Character.isUpperCase(name.group(2).charAt(0));
    List<Part> parts = new ArrayList<>();
    for (String kind : List.of("node", "ele", "face", "edge", "poly")) {
      String stem = name.group(1) + "." + (capitals ? kind.toUpperCase(Locale.ROOT) : kind);
      Path found =
          kind.equalsIgnoreCase(name.group(2))
              ? file
              : Stream.of(stem, stem + ".gz")
                  .map(file::resolveSibling)
                  .filter(Files::exists)
                  .findFirst()
                  .orElse(file.resolveSibling(stem));
      if (kind.matches("node|ele") || found.equals(file) || Files.exists(found)) {
        parts.add(new Part(kind, found));
      }
    }
    return parts;
  }

  /** Reads another part, in the order of {@link #partsOf}. */
  public TetGenReader read(Part part, InputStream in) throws IOException {
    input = nodes.sibling(Decoding.utf8(in), part.file.toString());
    records = Records.text(input);
    draft.blame(input);
    records.begin("the counts");
    switch (part.kind) {
      case "ele" -> readCells();
      case "face" -> readMarked("face", 3, curved ? 3 : 0);
      case "edge" -> readMarked("edge", 2, curved && dimension == 3 ? 1 : 0);
      default -> {
        // Triangle's output lists no vertices of its own, unlike its input and TetGen's.
        if (dimension == 2 && records.count(INT32, "the number of vertices") == 0) {
          input.skipLine();
          records.begin("the number of segments");
          readMarked("segment", 2, 0);
        }
        return this;
      }
    }
    records.endFile();
    return this;
  }

  public MeshContent build(Consumer<String> notes) {
    draft.blame(cells);
    MeshContent mesh = draft.build();
    Map<String, Values> fields = new LinkedHashMap<>();
    for (int i = 0; i < nodeAttributes.columns; i++) {
      fields.put("node_attribute" + (i + 1), draft.atVertices(nodeAttributes.column(i), 1));
    }
    for (int i = 0; i < cellAttributes.columns; i++) {
      fields.put("cell_attribute" + (i + 1), new Values(FieldType.DUAL0, cellAttributes.column(i)));
    }
    nodes.notes().forEach(notes);
    return new MeshContent(mesh.complex(), mesh.groups(), fields);
  }

  private void readNodes() throws IOException {
    records.begin("the counts");
    int count = records.count(INT32, "the number of points");
    dimension = countOr(3, "the dimension");
    if (dimension != 2 && dimension != 3) {
      throw input.unexpected("the dimension 2 or 3");
    }
    nodeAttributes.readColumnCount();
    boolean marked = countOr(0, "the number of markers") > 0;
    records.end();
    for (int node = 0; node < count; node++) {
      records.begin("point", node, count);
      long index = input.integer("a point's index");
      firstIndex = node == 0 && index == 1 ? 1 : firstIndex;
      if (index != firstIndex + node) {
        throw input.unexpected(
            "the index %d, since points count up from 0 or 1".formatted(firstIndex + node));
      }
      draft.addVertex(
          records.coordinate(FLOAT64),
          records.coordinate(FLOAT64),
          dimension == 3 ? records.coordinate(FLOAT64) : 0);
      nodeAttributes.readRow();
      if (marked) {
        draft.addCorner(node);
        readMarker();
        draft.endSimplex();
      }
      records.end();
    }
    records.endFile();
  }

  private void readCells() throws IOException {
    cells = input;
    int count = records.count(INT32, "the number of cells");
    int nodeCount = countOr(dimension + 1, "the number of a cell's points");
    int corners = nodeCount == 3 || nodeCount == 6 ? 3 : 4;
    curved = nodeCount > corners;
    if (count == 0) {
      throw input.error("the file has no cells.");
    } else if (corners == 4 && (dimension == 2 || (nodeCount != 4 && nodeCount != 10))) {
      throw input.unexpected(
          dimension == 2 ? "3 or 6 points for a triangle" : "4 or 10 points for a tetrahedron");
    }
    cellAttributes.readColumnCount();
    records.end();
    for (int cell = 0; cell < count; cell++) {
      records.begin("cell", cell, count);
      readCorners(corners, nodeCount - corners);
      double part = cellAttributes.readRow();
      draft.label(part == (int) part ? draft.groups().numbered((int) part) : Groups.NONE);
      records.end();
      draft.endSimplex();
    }
  }

  /** A line may go on after its marker, with the cells beside the element. */
  private void readMarked(String shape, int corners, int middles) throws IOException {
    int count = records.count(INT32, "the number of " + shape + "s");
    boolean marked = countOr(0, "the number of markers") > 0;
    if (corners > draft.dimension()) {
      throw input.error("the cells are triangles, so the mesh has no faces apart from them.");
    }
    draft.label(Groups.NONE);
    for (int element = 0; element < count; element++) {
      input.skipLine();
      records.begin(shape, element, count);
      readCorners(corners, middles);
      if (marked) {
        readMarker();
      }
      draft.endSimplex();
    }
    input.skipLine();
  }

  private void readCorners(int corners, int middles) throws IOException {
    input.integer("an index");
    for (int corner = 0; corner < corners; corner++) {
      long vertex = input.integer("a vertex index") - firstIndex;
      if (vertex < 0 || vertex >= draft.vertexCount()) {
        throw input.error(
            "vertex index %d is out of range: there are %d vertices, counted from %d.",
            vertex + firstIndex, draft.vertexCount(), firstIndex);
      }
      draft.addCorner(vertex);
    }
    records.skip(INT32, middles);
  }

  private void readMarker() throws IOException {
    draft.label(draft.groups().numbered(records.number(INT32, "a marker")));
  }

  private int countOr(int absent, String what) throws IOException {
    return input.hasWordOnLine() ? records.count(INT32, what) : absent;
  }

  /** The attributes of points or of cells, row by row. */
  private final class Table {
    private double[] values = {};
    private int length;
    private int columns;

    void readColumnCount() throws IOException {
      columns = countOr(0, "the number of attributes");
      if (columns > MAX_ATTRIBUTES) {
        throw input.error("there may be %d attributes, not %d.", MAX_ATTRIBUTES, columns);
      }
    }

    /** Returns its first value, or NaN if it has none. */
    double readRow() throws IOException {
      values = Growth.ensure(values, length + columns, input);
      for (int i = 0; i < columns; i++) {
        values[length++] = input.real("an attribute");
      }
      return columns == 0 ? Double.NaN : values[length - columns];
    }

    double[] column(int column) {
      return IntStream.range(0, length / columns)
          .mapToDouble(row -> values[columns * row + column])
          .toArray();
    }
  }
}
