package io.kernelflux.dec.internal.formats;

import io.kernelflux.dec.internal.formats.MeshContent.Group;
import io.kernelflux.dec.internal.formats.MeshContent.Values;
import io.kernelflux.dec.internal.mesh.Complex;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes a mesh of the points, cells and data that VTK's XML and legacy formats both hold. */
final class VtkGrid {
  private static final int POLY_VERTEX = 2;
  private static final int POLY_LINE = 4;
  private static final int STRIP = 6;
  private static final int POLYGON = 7;
  private static final int PIXEL = 8;

  /** The types of the four lists of cells in polygonal data, in the order of their rows of data. */
  static final List<Integer> POLYGONAL_TYPES = List.of(POLY_VERTEX, POLY_LINE, POLYGON, STRIP);

  /** What a data array has a row for. */
  enum Place {
    POINTS,
    CELLS,
    WHOLE
  }

  private final Input input;
  private final MeshDraft draft;
  private final Map<Place, Map<String, VtkArray>> data = new EnumMap<>(Place.class);

  /** A cell's points count from the start of its piece. */
  private int firstVertex;

  private int cellRows;

  VtkGrid(Input input, MeshDraft draft) {
    this.input = input;
    this.draft = draft;
  }

  /** Starts a piece of the grid. */
  void addPoints(VtkArray points) {
    firstVertex = draft.vertexCount();
    for (int at = 0; at < points.length(); at += 3) {
      input.pin(points.lineOf(at));
      for (int i = at; i < at + 3; i++) {
        if (!Double.isFinite(points.get(i))) {
          throw input.error(
              "a coordinate must be a finite number, but point %d has %s.", at / 3, points.get(i));
        }
      }
      draft.addVertex(points.get(at), points.get(at + 1), points.get(at + 2));
    }
  }

  /** Adds a cell whose points are a range of an array. Of a curved cell, the corners come first. */
  void addCell(double type, VtkArray points, double from, double to) {
    boolean inRange = from >= 0 && from <= to && to <= points.length();
    input.pin(inRange ? points.lineOf((int) from) : points.line);
    if (!inRange) {
      throw input.error(
          "cell %d takes the entries %.0f to %.0f of %s, which has %d.",
          cellRows, from, to, points, points.length());
    }
    int kind = type == (int) type ? (int) type : -1;
    int given = (int) to - (int) from;
    int corners = cornersOf(kind, given);
    // Up to the tetrahedron, cells are straight.
    if (given < corners || (given > corners && kind <= 10)) {
      throw input.error(
          "cell %d has %d points, but its type %d needs %d.", cellRows, given, kind, corners);
    }
    draft.label(cellRows++);
    for (int i = 0; i < corners; i++) {
      addCorner(points.get((int) from + (kind == PIXEL ? i ^ (i >> 1) : i)));
      if (kind == POLY_VERTEX) {
        draft.endSimplex();
      }
    }
    switch (kind) {
      case POLY_LINE -> draft.endPolyline();
      case STRIP -> draft.endStrip();
      case 10, 24, 71, 78 -> draft.endSimplex();
      default -> draft.endPolygon();
    }
  }

  /** Adds an array, or continues the one of its name from an earlier piece. */
  void addData(Place place, VtkArray array) {
    Map<String, VtkArray> arrays = data.computeIfAbsent(place, unused -> new LinkedHashMap<>());
    VtkArray earlier = arrays.putIfAbsent(array.name, array);
    if (earlier != null && firstVertex > 0 && place != Place.WHOLE) {
      earlier.append(array, input);
    } else if (earlier != null) {
      input.note(array.line, "passed over %s, since an earlier one has its name.".formatted(array));
    }
  }

  MeshContent build() {
    input.pin(0);
    Complex complex = draft.buildComplex();
    VtkRecords own = new VtkRecords(complex, arrays(Place.WHOLE), input);
    Map<String, Values> fields = new LinkedHashMap<>();
    List<Group> regions = new ArrayList<>(own.regions());
    VtkRegions marked = new VtkRegions(draft);
    for (Place place : List.of(Place.POINTS, Place.CELLS)) {
      boolean atPoints = place == Place.POINTS;
      for (VtkArray array : arrays(place)) {
        array.requireLength(
            (long) array.components * (atPoints ? draft.vertexCount() : cellRows), input);
        if (array.components > 3) {
          input.note(
              array.line, "passed over %s of %d components.".formatted(array, array.components));
        } else if (atPoints) {
          fields.put(array.name, draft.atVertices(array.values(), array.components));
        } else {
          regions.addAll(marked.regionsOf(array));
          if (!marked.isMaskOfLowerElements(array)) {
            String name = fields.containsKey(array.name) ? array.name + "_cells" : array.name;
            fields.put(name, draft.inCells(array.values(), array.components));
          }
        }
      }
    }
    own.replaceViewsIn(fields);
    return new MeshContent(complex, regions, fields);
  }

  private Collection<VtkArray> arrays(Place place) {
    return data.getOrDefault(place, Map.of()).values();
  }

  private void addCorner(double point) {
    int count = draft.vertexCount() - firstVertex;
    if (!(point >= 0 && point < count && point == (int) point)) {
      throw input.error(
          "cell %d has the point %s, but there are %d points, counted from 0.",
          cellRows - 1, point == (long) point ? (Object) (long) point : (Object) point, count);
    }
    draft.addCorner(firstVertex + (long) point);
  }

  /** Each line has a straight cell's type, and then its quadratic, Lagrange and Bezier forms. */
  private int cornersOf(int type, int points) {
    return switch (type) {
      case 0, POLY_VERTEX, POLY_LINE, STRIP, POLYGON -> type == 0 ? 0 : points;
      case 1 -> 1;
      case 3, 21, 35, 68, 75 -> 2;
      case 5, 22, 34, 69, 76 -> 3;
      case PIXEL, 9, 23, 28, 70, 77 -> 4;
      case 10, 24, 71, 78 -> 4;
      default -> {
        String name =
            switch (type) {
              case 11, 12, 25, 29, 72 -> " (a hexahedron)";
              case 13, 26, 32, 73 -> " (a wedge)";
              case 14, 27 -> " (a pyramid)";
              case 42 -> " (a polyhedron)";
              default -> "";
            };
        throw input.error(
            "cell %d has the type %d%s, which is not supported. Use lines, polygons or tetrahedra,"
                + " as ParaView's Tetrahedralize filter makes them.",
            cellRows, type, name);
      }
    };
  }
}
