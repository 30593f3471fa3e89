package io.kernelflux.dec.internal.mesh;

import static java.util.stream.Collectors.joining;

import io.kernelflux.dec.InvalidMeshException;
import io.kernelflux.dec.Mesh;
import io.kernelflux.internal.host.Heap;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * The cells as given, each checked on its own and then rewritten as an ascending tuple with a sign,
 * over just the vertices in use.
 */
final class Cells {
  private static final List<String> MEASURES = List.of("", "length", "area", "volume");

  /** The peak of building a complex, by dimension. */
  private static final int[] BYTES_PER_CELL = {0, 70, 110, 220};

  final int dimension;
  final int[] tuples;
  final byte[] signs;
  final double[] points;
  final double[] volumes;

  /** Messages give a vertex the number that it had before the unused ones were dropped. */
  private final int[] givenNumbers;

  /** Only a cell this small needs a closer look. */
  private final double suspectVolume;

  /** Takes over both arrays. */
  Cells(int dimension, double[] givenPoints, int[] cells) {
    requireShapes(dimension, givenPoints, cells);
    int count = cells.length / (dimension + 1);
    requireRoom(dimension, count);
    this.dimension = dimension;
    tuples = cells;
    givenNumbers = closeGaps(givenPoints.length / 3);
    points = pointsInUse(givenPoints);
    suspectVolume = Simplex.mostRoundingNoise(points, dimension);
    signs = new byte[count];
    volumes = new double[count];
    for (int cell = 0; cell < count; cell++) {
      signs[cell] = sort(cell);
      volumes[cell] = checkedVolume(cell);
    }
  }

  /** Returns such as "triangle 7 (vertices 1, 2, 5)". */
  String describe(int cell) {
    int first = (dimension + 1) * cell;
    return "%s %d (%s)".formatted(name(), cell, vertexList(tuples, first, dimension + 1));
  }

  /** Names the facet that leaves out the vertex in a slot of {@link #tuples}. */
  String describeFacet(int slot) {
    int first = slot - slot % (dimension + 1);
    int[] facet =
        Arrays.stream(tuples, first, first + dimension + 1)
            .filter(vertex -> vertex != tuples[slot])
            .toArray();
    String vertices = vertexList(facet, 0, dimension);
    return dimension == 1
        ? vertices
        : "the %s on %s".formatted(Simplex.name(dimension - 1), vertices);
  }

  String name() {
    return dimension == 1 ? "segment" : Simplex.name(dimension);
  }

  /** Starts the message with a capital. */
  InvalidMeshException fault(int cell, String message) {
    return new InvalidMeshException(
        Character.toUpperCase(message.charAt(0)) + message.substring(1), cell, null);
  }

  private String vertexList(int[] vertices, int first, int count) {
    return Arrays.stream(vertices, first, first + count)
        .mapToObj(vertex -> Integer.toString(givenNumbers[vertex]))
        .collect(joining(", ", count == 1 ? "vertex " : "vertices ", ""));
  }

  private static void requireShapes(int dimension, double[] points, int[] cells) {
    if (dimension < 1 || dimension > 3) {
      throw new IllegalArgumentException("A mesh has dimension 1, 2 or 3, not " + dimension + ".");
    }
    if (points.length % 3 != 0) {
      throw new IllegalArgumentException(
          "Each point has 3 coordinates, but there are %d in all.".formatted(points.length));
    }
    if (cells.length == 0 || cells.length % (dimension + 1) != 0) {
      throw new IllegalArgumentException(
          "A mesh of dimension %d needs one or more cells of %d vertices, but has %d in all."
              .formatted(dimension, dimension + 1, cells.length));
    }
    for (int i = 0; i < points.length; i++) {
      if (!Double.isFinite(points[i])) {
        throw new IllegalArgumentException(
            "Coordinates must be finite, but vertex %d has %s.".formatted(i / 3, points[i]));
      }
    }
  }

  /** Renumbers the vertices in use, and returns their old numbers. */
  private int[] closeGaps(int given) {
    int[] renumbered = new int[given];
    for (int slot = 0; slot < tuples.length; slot++) {
      if (tuples[slot] < 0 || tuples[slot] >= given) {
        int cell = slot / (dimension + 1);
        throw fault(
            cell,
            "%s %d has vertex %d, but there are %d vertices, counted from 0."
                .formatted(name(), cell, tuples[slot], given));
      }
      renumbered[tuples[slot]] = 1;
    }
    int[] used = new int[Arrays.stream(renumbered).sum()];
    for (int vertex = 0, next = 0; vertex < given; vertex++) {
      if (renumbered[vertex] != 0) {
        used[next] = vertex;
        renumbered[vertex] = next++;
      }
    }
    if (used.length < given) {
      Arrays.setAll(tuples, slot -> renumbered[tuples[slot]]);
    }
    return used;
  }

  private double[] pointsInUse(double[] given) {
    if (3 * givenNumbers.length == given.length) {
      return given;
    }
    double[] used = new double[3 * givenNumbers.length];
    Arrays.setAll(used, i -> given[3 * givenNumbers[i / 3] + i % 3]);
    return used;
  }

  /** Returns the sign of the permutation. */
  private byte sort(int cell) {
    int first = (dimension + 1) * cell;
    int sign = 1;
    for (int next = first + 1; next <= first + dimension; next++) {
      int vertex = tuples[next];
      int slot = next;
      for (; slot > first && tuples[slot - 1] > vertex; slot--) {
        tuples[slot] = tuples[slot - 1];
        sign = -sign;
      }
      tuples[slot] = vertex;
      if (slot > first && tuples[slot - 1] == vertex) {
        throw fault(cell, describe(cell) + " has a repeated vertex. Remove the cell.");
      }
    }
    return (byte) sign;
  }

  private double checkedVolume(int cell) {
    double volume = Simplex.volume(points, tuples, dimension, cell);
    String measure = MEASURES.get(dimension);
    if (!Double.isFinite(volume)) {
      throw fault(
          cell,
          "the %s of %s overflows a double. Scale the mesh down."
              .formatted(measure, describe(cell)));
    }
    if (volume <= suspectVolume
        && volume <= Simplex.roundingNoise(points, tuples, dimension, cell, dimension)) {
      throw fault(
          cell,
          "%s has zero %s. Remove the cell, or move a vertex.".formatted(describe(cell), measure));
    }
    return volume;
  }

  /** Refuses a size before any table is allocated. */
  static void requireRoom(int dimension, long cells) {
    if (cells > Mesh.MAX_CELLS) {
      throw new IllegalArgumentException(
          String.format(Locale.ROOT, "A mesh may have %,d cells, not %,d.", Mesh.MAX_CELLS, cells));
    }
    long bytes = cells * BYTES_PER_CELL[dimension];
    if (!Heap.hasRoomFor(bytes)) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT, "A mesh of %,d cells needs %s", cells, Heap.lackOfRoomFor(bytes)));
    }
  }
}
