package io.kernelflux.dec.internal.formats;

import io.kernelflux.FileFormatException;
import io.kernelflux.dec.InvalidMeshException;
import io.kernelflux.dec.Mesh;
import io.kernelflux.dec.internal.mesh.Complex;
import java.util.Arrays;

/** Gathers a file's vertices, and its elements of the highest dimension with their lines. */
final class MeshDraft {
  private final Input input;

  private double[] points = {};
  private int vertexCount;

  private int dimension;
  private int[] cells = {};
  private int[] lines = {};
  private int cellCount;

  /** For each polygon of over three corners, its first cell and its number of corners. */
  private int[] polygons = {};

  private int polygonSlots;

  /** Each cell's physical group, in a format that has them. */
  private int[] groups = {};

  private boolean grouped;
  private int group;

  private int[] corners = {};
  private int cornerCount;
  private int firstIndex;

  /** Over all elements, including the lower ones that make no cell. */
  private int highestCorner = -1;

  private long highestCornerLine;

  MeshDraft(Input input) {
    this.input = input;
  }

  /** Makes messages about the file's indices count from 1. */
  void countFromOne() {
    firstIndex = 1;
  }

  /** Puts the next elements into a group. A cell that another group repeats is kept once. */
  void enterGroup(int number) {
    grouped = true;
    group = number;
  }

  int vertexCount() {
    return vertexCount;
  }

  void addVertex(double x, double y, double z) {
    requireBelowLimit(vertexCount, "vertices");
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
    int slot = addCell(cornerCount - 1);
    if (slot >= 0) {
      System.arraycopy(corners, 0, cells, slot, cornerCount);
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
    if (cornerCount > 3 && dimension == 2) {
      polygons = Growth.ensure(polygons, polygonSlots + 2, input);
      polygons[polygonSlots++] = cellCount - (cornerCount - 2);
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
      int slot = addCell(1);
      if (slot >= 0) {
        System.arraycopy(corners, last - 1, cells, slot, 2);
      }
    }
    cornerCount = 0;
  }

  /** Builds the complex, and puts the line of the cell at fault into any refusal. */
  Complex build() {
    if (cellCount == 0) {
      throw input.errorAt(
          0, "there are %d vertices but no lines, faces or tetrahedra.".formatted(vertexCount));
    }
    cells = Arrays.copyOf(cells, (dimension + 1) * cellCount);
    points = Arrays.copyOf(points, 3 * vertexCount);
    if (highestCorner >= vertexCount) {
      throw missingVertex();
    }
    recutPolygons();
    if (groups.length >= cellCount) {
      dropRepeatsInOtherGroups();
    }
    try {
      return Complex.of(dimension, points, cells);
    } catch (InvalidMeshException invalid) {
      throw refusal(lines[invalid.cell()], invalid, " Cells and vertices are counted from 0.");
    } catch (IllegalArgumentException tooLarge) {
      throw refusal(0, tooLarge, "");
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

  private void recutPolygons() {
    Polygon polygon = new Polygon(points, cells);
    for (int slot = 0; slot < polygonSlots; slot += 2) {
      int cell = polygons[slot];
      try {
        polygon.recut(cell, polygons[slot + 1]);
      } catch (IllegalArgumentException uncovered) {
        throw refusal(
            lines[cell], uncovered, lines[cell] == 0 ? " It starts at triangle " + cell + "." : "");
      }
    }
    polygons = new int[0];
  }

  private void dropRepeatsInOtherGroups() {
    if (Arrays.stream(groups, 0, cellCount).allMatch(each -> each == groups[0])) {
      return;
    }
    int width = dimension + 1;
    KeyIndex seen = new KeyIndex(width, input);
    double[] key = new double[width];
    int kept = 0;
    for (int cell = 0; cell < cellCount; cell++) {
      for (int i = 0; i < width; i++) {
        key[i] = cells[width * cell + i];
      }
      Arrays.sort(key);
      int known = seen.size();
      int first = seen.add(key);
      // From here on, groups goes by a key's number, which is never ahead of the cell's.
      if (first == known) {
        groups[first] = groups[cell];
      } else if (groups[first] != groups[cell]) {
        continue;
      }
      System.arraycopy(cells, width * cell, cells, width * kept, width);
      lines[kept++] = lines[cell];
    }
    cells = Arrays.copyOf(cells, width * kept);
  }

  /** Blames the first cell that has one, or else an element that made no cell. */
  private FileFormatException missingVertex() {
    for (int slot = 0; slot < cells.length; slot++) {
      if (cells[slot] >= vertexCount) {
        int cell = slot / (dimension + 1);
        return input.errorAt(
            lines[cell],
            (lines[cell] == 0 ? "in cell " + cell + ", " : "") + outOfRange(cells[slot]));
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
    int slot = addCell(2);
    if (slot >= 0) {
      cells[slot] = a;
      cells[slot + 1] = b;
      cells[slot + 2] = c;
    }
  }

  /** Returns where the cell's vertices go, or -1 if higher elements make it no cell. */
  private int addCell(int elementDimension) {
    if (elementDimension < Math.max(dimension, 1)) {
      return -1;
    }
    if (elementDimension > dimension) {
      dimension = elementDimension;
      cellCount = 0;
      polygonSlots = 0;
    }
    requireBelowLimit(cellCount, "cells");
    cells = Growth.ensure(cells, (dimension + 1) * (cellCount + 1), input);
    lines = Growth.ensure(lines, cellCount + 1, input);
    lines[cellCount] = (int) Math.min(input.line(), Integer.MAX_VALUE);
    if (grouped) {
      groups = Growth.ensure(groups, cellCount + 1, input);
      groups[cellCount] = group;
    }
    return (dimension + 1) * cellCount++;
  }

  private void requireBelowLimit(int count, String things) {
    if (count == Mesh.MAX_CELLS) {
      throw input.error("a mesh may have at most %d %s.", count, things);
    }
  }
}
