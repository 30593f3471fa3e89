package io.kernelflux.dec.internal.formats;

import io.kernelflux.FileFormatException;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.InvalidMeshException;
import io.kernelflux.dec.Mesh;
import io.kernelflux.dec.internal.formats.MeshContent.Values;
import io.kernelflux.dec.internal.mesh.Complex;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Gathers a file's vertices and elements. Those of the highest dimension become the cells. */
final class MeshDraft {
  private final Groups groups;
  private final List<Elements> elements =
      IntStream.rangeClosed(0, 3).mapToObj(Elements::new).toList();

  private Input input;
  private double[] points = {};
  private int vertexCount;
  private int dimension;

  /** For each vertex, its number in the mesh or {@link Elements#NOT_IN_MESH}. */
  private int[] meshVertices = {};

  /** For each polygon of over three corners, its first triangle and its number of corners. */
  private int[] polygons = {};

  private int polygonSlots;

  private int label = Groups.NONE;
  private boolean cellsMayRepeat;

  private int[] corners = {};
  private int cornerCount;
  private int firstIndex;

  /** Over all elements, including the lower ones that make no cell. */
  private int highestCorner = -1;

  private long highestCornerLine;

  MeshDraft(Input input) {
    this.input = input;
    groups = new Groups(input);
  }

  /** Makes errors name another of the mesh's files. */
  void blame(Input other) {
    input = other;
  }

  /** Makes messages about the file's indices count from 1. */
  void countFromOne() {
    firstIndex = 1;
  }

  /** Keeps a cell once if it comes again under another label. */
  void letCellsRepeat() {
    cellsMayRepeat = true;
  }

  Groups groups() {
    return groups;
  }

  /** Gives the next elements a label, which is one of {@link #groups} unless the reader says so. */
  void label(int next) {
    label = next;
  }

  int dimension() {
    return dimension;
  }

  Elements elements(int k) {
    return elements.get(k);
  }

  int vertexCount() {
    return vertexCount;
  }

  void addVertex(double x, double y, double z) {
    if (vertexCount == Mesh.MAX_CELLS) {
      throw input.error("a mesh may have at most %d vertices.", vertexCount);
    }
    points = Growth.ensure(points, 3 * vertexCount + 3, input);
    points[3 * vertexCount] = x;
    points[3 * vertexCount + 1] = y;
    points[3 * vertexCount + 2] = z;
    vertexCount++;
  }

  /** Adds a vertex, from 0, to the element in hand. The file may define it later. */
  void addCorner(long vertex) {
    if (vertex < 0 || vertex >= Mesh.MAX_CELLS) {
      throw input.error(outOfRange(vertex));
    }
    if (vertex > highestCorner) {
      highestCorner = (int) vertex;
      highestCornerLine = input.line();
    }
    corners = Growth.ensure(corners, cornerCount + 1, input);
    corners[cornerCount++] = (int) vertex;
  }

  int cornerCount() {
    return cornerCount;
  }

  /** Ends the element as a simplex, of one dimension less than it has corners. */
  void endSimplex() {
    if (cornerCount > 0) {
      addSimplex(0, cornerCount);
    }
    cornerCount = 0;
  }

  /** Drops the element if it is a line or a point, because of corners that are one vertex. */
  boolean dropIfCollapsed() {
    int given = cornerCount;
    mergeRepeatedCorners(1);
    boolean collapsed = cornerCount < Math.min(given, 3);
    cornerCount = collapsed ? 0 : cornerCount;
    return collapsed;
  }

  /**
   * Ends the element as a fan of triangles, which {@link #build} cuts anew if need be, once all
   * vertices are known. Two corners make a segment, and one nothing.
   */
  void endPolygon() {
    if (cornerCount > 3) {
      mergeRepeatedCorners(3);
    }
    if (cornerCount <= 3) {
      endSimplex();
    }
    for (int last = 2; last < cornerCount; last++) {
      addTriangle(corners[0], corners[last - 1], corners[last]);
    }
    if (cornerCount > 3) {
      polygons = Growth.ensure(polygons, polygonSlots + 2, input);
      polygons[polygonSlots++] = elements(2).count - (cornerCount - 2);
      polygons[polygonSlots++] = cornerCount;
    }
    cornerCount = 0;
  }

  /** Ends the element as a strip of triangles, in which a repeated corner only turns it round. */
  void endStrip() {
    for (int last = 2; last < cornerCount; last++) {
      int a = corners[last - 2 + last % 2];
      int b = corners[last - 1 - last % 2];
      if (a != b && a != corners[last] && b != corners[last]) {
        addTriangle(a, b, corners[last]);
      }
    }
    cornerCount = 0;
  }

  /** Ends the element as a chain of segments. */
  void endPolyline() {
    for (int last = 1; last < cornerCount; last++) {
      addSimplex(last - 1, 2);
    }
    cornerCount = 0;
  }

  /** Builds the mesh, with its groups as regions and no fields. */
  MeshContent build() {
    return new MeshContent(buildComplex(), groups.regionsOf(this, label -> label), Map.of());
  }

  /** Builds the complex, and puts the line of the cell at fault into any refusal. */
  Complex buildComplex() {
    if (dimension == 0) {
      throw input.errorAt(
          0, "there are %d vertices but no lines, faces or tetrahedra.".formatted(vertexCount));
    }
    Elements cells = elements(dimension);
    cells.vertices = Arrays.copyOf(cells.vertices, cells.width * cells.count);
    points = Arrays.copyOf(points, 3 * vertexCount);
    if (highestCorner >= vertexCount) {
      throw missingVertex(cells);
    }
    if (dimension == 2) {
      recutPolygons(cells);
    }
    cells.simplices = IntStream.range(0, cells.count).toArray();
    if (cellsMayRepeat) {
      dropRepeatsUnderOtherLabels(cells);
    }
    numberVerticesOf(cells);
    Complex complex;
    try {
      complex = Complex.of(dimension, points, cells.vertices);
    } catch (InvalidMeshException invalid) {
      throw refusal(
          cells.lines[invalid.cell()], invalid, " Cells and vertices are counted from 0.");
    } catch (IllegalArgumentException tooLarge) {
      throw refusal(0, tooLarge, "");
    }
    elements.subList(0, dimension).forEach(lower -> lower.findIn(complex, meshVertices));
    return complex;
  }

  /**
   * Once built, makes a field of a table with a row of 1 to 3 values for each of the file's
   * vertices.
   */
  Values atVertices(double[] table, int columns) {
    int[] rows =
        IntStream.range(0, vertexCount)
            .filter(v -> meshVertices[v] != Elements.NOT_IN_MESH)
            .toArray();
    FieldType type = columns == 1 ? FieldType.PRIMAL0 : FieldType.PRIMAL_VECTOR;
    return gather(type, table, columns, rows, rows.length);
  }

  /** Likewise for cells, whose labels are their rows. */
  Values inCells(double[] table, int columns) {
    Elements cells = elements(dimension);
    FieldType type = columns == 1 ? FieldType.DUAL0 : FieldType.DUAL_VECTOR;
    return gather(type, table, columns, cells.labels, cells.count);
  }

  private Values gather(FieldType type, double[] table, int columns, int[] rows, int count) {
    double[] values =
        new double[Growth.affordable((long) type.components() * count, Double.BYTES, input)];
    for (int i = 0; i < count; i++) {
      System.arraycopy(table, columns * rows[i], values, type.components() * i, columns);
    }
    return new Values(type, values);
  }

  private void numberVerticesOf(Elements cells) {
    BitSet used = new BitSet(vertexCount);
    Arrays.stream(cells.vertices).forEach(used::set);
    meshVertices = new int[vertexCount];
    for (int vertex = 0, next = 0; vertex < vertexCount; vertex++) {
      meshVertices[vertex] = used.get(vertex) ? next++ : Elements.NOT_IN_MESH;
    }
  }

  /** Takes a vertex that follows itself round the element once, if that leaves enough corners. */
  private void mergeRepeatedCorners(int fewest) {
    int distinct = 0;
    for (int i = 0; i < cornerCount; i++) {
      distinct += corners[i] != corners[i == 0 ? cornerCount - 1 : i - 1] ? 1 : 0;
    }
    if (distinct == cornerCount || Math.max(distinct, 1) < fewest) {
      return;
    }
    for (int i = 1, kept = 1; kept < distinct; i++) {
      if (corners[i] != corners[kept - 1]) {
        corners[kept++] = corners[i];
      }
    }
    cornerCount = distinct;
  }

  private void recutPolygons(Elements triangles) {
    Polygon polygon = new Polygon(points, triangles.vertices);
    for (int slot = 0; slot < polygonSlots; slot += 2) {
      int cell = polygons[slot];
      try {
        polygon.recut(cell, polygons[slot + 1]);
      } catch (IllegalArgumentException uncovered) {
        int line = triangles.lines[cell];
        throw refusal(line, uncovered, line == 0 ? " It starts at triangle " + cell + "." : "");
      }
    }
    polygons = new int[0];
  }

  private void dropRepeatsUnderOtherLabels(Elements cells) {
    int[] labels = cells.labels;
    if (Arrays.stream(labels, 0, cells.count).allMatch(each -> each == labels[0])) {
      return;
    }
    int width = cells.width;
    KeyIndex seen = new KeyIndex(width, input);
    int[] firstOfKey = new int[cells.count];
    double[] key = new double[width];
    int kept = 0;
    for (int cell = 0; cell < cells.count; cell++) {
      for (int i = 0; i < width; i++) {
        key[i] = cells.vertices[width * cell + i];
      }
      Arrays.sort(key);
      int known = seen.size();
      int number = seen.add(key);
      if (number == known) {
        firstOfKey[number] = cell;
      } else if (labels[firstOfKey[number]] != labels[cell]) {
        cells.simplices[cell] = cells.simplices[firstOfKey[number]];
        continue;
      }
      System.arraycopy(cells.vertices, width * cell, cells.vertices, width * kept, width);
      cells.lines[kept] = cells.lines[cell];
      cells.simplices[cell] = kept++;
    }
    cells.vertices = Arrays.copyOf(cells.vertices, width * kept);
  }

  /** Blames the first cell that has one, or else an element that made no cell. */
  private FileFormatException missingVertex(Elements cells) {
    for (int slot = 0; slot < cells.vertices.length; slot++) {
      if (cells.vertices[slot] >= vertexCount) {
        int cell = slot / cells.width;
        int line = cells.lines[cell];
        return input.errorAt(
            line, (line == 0 ? "in cell " + cell + ", " : "") + outOfRange(cells.vertices[slot]));
      }
    }
    return input.errorAt(highestCornerLine, outOfRange(highestCorner));
  }

  private FileFormatException refusal(int line, IllegalArgumentException cause, String note) {
    String message = String.valueOf(cause.getMessage());
    FileFormatException refusal =
        input.errorAt(line, Character.toLowerCase(message.charAt(0)) + message.substring(1) + note);
    refusal.initCause(cause);
    return refusal;
  }

  private String outOfRange(long vertex) {
    return "vertex index %d is out of range: there are %d vertices, counted from %d."
        .formatted(vertex + firstIndex, vertexCount, firstIndex);
  }

  private void addTriangle(int a, int b, int c) {
    Elements triangles = elements(2);
    int slot = triangles.add(label, input);
    triangles.vertices[slot] = a;
    triangles.vertices[slot + 1] = b;
    triangles.vertices[slot + 2] = c;
    dimension = Math.max(dimension, 2);
  }

  private void addSimplex(int firstCorner, int width) {
    Elements alike = elements(width - 1);
    int slot = alike.add(label, input);
    System.arraycopy(corners, firstCorner, alike.vertices, slot, width);
    dimension = Math.max(dimension, width - 1);
  }
}
