package io.kernelflux.dec.internal.mesh;

import java.util.List;

/**
 * The simplices of a set of cells, numbered, with the facets of each.
 *
 * <p>An edge is a pair of vertices, and a triangle is the pair of its first edge and its last
 * vertex. Two counting sorts put such pairs in lexicographic order, so the time is linear even
 * where a vertex has a million neighbours.
 */
final class Skeleton {
  private static final int[] NONE = {};

  /** For each dimension, the ascending tuples. Those of vertices are left out. */
  final int[][] vertices;

  /** For each dimension but 0, the facet that leaves out each position of each tuple. */
  final int[][] facets;

  private final int vertexCount;

  /** Takes cells as ascending tuples. */
  Skeleton(int dimension, int vertexCount, int[] cells) {
    this.vertexCount = vertexCount;
    vertices = new int[dimension + 1][];
    facets = new int[dimension + 1][];
    vertices[0] = NONE;
    facets[0] = NONE;
    vertices[dimension] = cells;
    if (dimension == 2) {
      facets[2] = numberEdges(pick(cells, 3, 1, 0, 0), pick(cells, 3, 2, 2, 1));
    } else if (dimension == 3) {
      numberFacesOf(cells);
    }
    facets[1] = pick(vertices[1], 2, 1, 0);
  }

  /** Renumbers another. Each tuple keeps the order of its vertices, and so may not ascend. */
  Skeleton(Skeleton given, List<Permutation> orders) {
    vertexCount = given.vertexCount;
    vertices = given.vertices.clone();
    facets = given.facets.clone();
    for (int k = 1; k < orders.size(); k++) {
      vertices[k] = orders.get(k).apply(given.vertices[k], orders.get(0));
      facets[k] =
          k == 1
              ? pick(vertices[1], 2, 1, 0)
              : orders.get(k).apply(given.facets[k], orders.get(k - 1));
    }
  }

  int count(int k) {
    return k == 0 ? vertexCount : vertices[k].length / (k + 1);
  }

  private int[] numberEdges(int[] lows, int[] highs) {
    int[] numbers = new int[lows.length];
    int[] edges = new int[2 * number(lows, vertexCount, highs, numbers)];
    for (int slot = 0; slot < numbers.length; slot++) {
      edges[2 * numbers[slot]] = lows[slot];
      edges[2 * numbers[slot] + 1] = highs[slot];
    }
    vertices[1] = edges;
    return numbers;
  }

  private void numberFacesOf(int[] tetrahedra) {
    // Six edges each: 01 02 03 12 13 23. The faces are 123, 023, 013 and 012.
    int[] edges =
        numberEdges(pick(tetrahedra, 4, 0, 0, 0, 1, 1, 2), pick(tetrahedra, 4, 1, 2, 3, 2, 3, 3));
    int[][] edgesOfFace = {{5, 4, 3}, {5, 2, 1}, {4, 2, 0}, {3, 1, 0}};
    int[] firstEdges = pick(edges, 6, 3, 1, 0, 0);
    int[] lasts = pick(tetrahedra, 4, 3, 3, 3, 2);
    int[] faces = new int[lasts.length];
    int count = number(firstEdges, count(1), lasts, faces);

    facets[3] = faces;
    vertices[2] = new int[3 * count];
    facets[2] = new int[3 * count];
    for (int slot = 0; slot < faces.length; slot++) {
      int first = 3 * faces[slot];
      vertices[2][first] = vertices[1][2 * firstEdges[slot]];
      vertices[2][first + 1] = vertices[1][2 * firstEdges[slot] + 1];
      vertices[2][first + 2] = lasts[slot];
      for (int i = 0; i < 3; i++) {
        facets[2][first + i] = edges[6 * (slot / 4) + edgesOfFace[slot % 4][i]];
      }
    }
  }

  /** Gives each slot the rank of its pair among the distinct pairs, and returns their count. */
  private int number(int[] heads, int headCount, int[] lastVertices, int[] numbers) {
    int[] byLast = Slots.of(lastVertices, vertexCount).slots();
    int count = 0;
    int head = -1;
    int last = -1;
    for (int slot : Slots.inOrder(heads, headCount, byLast).slots()) {
      if (heads[slot] != head || lastVertices[slot] != last) {
        head = heads[slot];
        last = lastVertices[slot];
        count++;
      }
      numbers[slot] = count - 1;
    }
    return count;
  }

  /** Returns the given positions of each tuple in turn. */
  private static int[] pick(int[] tuples, int width, int... positions) {
    int[] picked = new int[tuples.length / width * positions.length];
    int next = 0;
    for (int first = 0; first < tuples.length; first += width) {
      for (int position : positions) {
        picked[next++] = tuples[first + position];
      }
    }
    return picked;
  }
}
