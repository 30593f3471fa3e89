package io.kernelflux.dec.internal.formats;

import io.kernelflux.dec.Mesh;
import io.kernelflux.dec.internal.mesh.Complex;
import java.util.Arrays;

/** A file's simplices of one dimension, in its order and over its vertices. */
final class Elements {
  static final int NOT_IN_MESH = -1;

  final int width;
  int count;
  int[] vertices = {};
  int[] lines = {};

  /** What the reader wants to know each by, such as its groups or its row in a table of data. */
  int[] labels = {};

  /** Once the mesh is built, the simplex that each is there, or {@link #NOT_IN_MESH}. */
  int[] simplices = {};

  Elements(int dimension) {
    width = dimension + 1;
  }

  /** Adds one, and returns where its vertices go. */
  int add(int label, Input input) {
    if (count == Mesh.MAX_CELLS) {
      throw input.error("a mesh may have at most %d cells.", count);
    }
    vertices = Growth.ensure(vertices, width * (count + 1), input);
    lines = Growth.ensure(lines, count + 1, input);
    labels = Growth.ensure(labels, count + 1, input);
    lines[count] = (int) Math.min(input.line(), Integer.MAX_VALUE);
    labels[count] = label;
    return width * count++;
  }

  /**
   * Finds each among the simplices of a mesh of a higher dimension.
   *
   * @param meshVertices for each vertex of the file, its number in the mesh
   */
  void findIn(Complex complex, int[] meshVertices) {
    simplices = new int[count];
    int[] tuple = new int[width];
    for (int element = 0; element < count; element++) {
      for (int i = 0; i < width; i++) {
        tuple[i] = meshVertices[vertices[width * element + i]];
      }
      Arrays.sort(tuple);
      simplices[element] = search(complex.vertices(width - 1), tuple);
    }
  }

  private int search(int[] sortedTuples, int[] tuple) {
    int low = 0;
    int high = sortedTuples.length / width;
    while (low < high) {
      int middle = (low + high) >>> 1;
      int order =
          Arrays.compare(sortedTuples, width * middle, width * (middle + 1), tuple, 0, width);
      if (order == 0) {
        return middle;
      } else if (order < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return NOT_IN_MESH;
  }
}
