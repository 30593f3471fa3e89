package io.kernelflux.dec.internal.mesh;

import java.util.Arrays;
import java.util.List;

/**
 * The simplices of a set of cells, numbered, with the facets of each.
 *
 * <p>An edge is a pair of vertices, and a triangle is the pair of its first edge and its last
 * vertex. A counting sort groups such pairs by their first half, and then only the few distinct
 * last vertices of each group need sorting.
 */
final class Skeleton {
  private static final int[] NONE = {};

  // For each corner of a cell, the places among the cell's edges of those to its later corners.
  private static final int[][] TRIANGLE_EDGES = {{2, 1}, {0}, {}};
  private static final int[][] TETRAHEDRON_EDGES = {{0, 1, 2}, {3, 4}, {5}, {}};

  /** The three edges of the faces 123, 023, 013 and 012. */
  private static final int[] EDGES_OF_FACES = {5, 4, 3, 5, 2, 1, 4, 2, 0, 3, 1, 0};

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
      facets[2] = numberEdges(cells, TRIANGLE_EDGES);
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

  /** Returns the edges of each cell. */
  private int[] numberEdges(int[] cells, int[][] places) {
    int width = places.length;
    int edgesOfCell = width * (width - 1) / 2;
    int[] edges = new int[cells.length / width * edgesOfCell];
    Slots corners = Slots.of(cells, vertexCount);
    Pairs pairs = new Pairs(vertexCount, vertexCount, vertexCount + cells.length / width);
    for (int vertex = 0; vertex < vertexCount; vertex++) {
      int from = corners.starts()[vertex];
      int to = corners.starts()[vertex + 1];
      for (int i = from; i < to; i++) {
        int slot = corners.slots()[i];
        for (int later = width * Slots.tupleOf(slot, width) + width - 1; later > slot; later--) {
          pairs.add(cells[later]);
        }
      }
      pairs.endHead(vertex);
      for (int i = from; i < to; i++) {
        int slot = corners.slots()[i];
        int cell = Slots.tupleOf(slot, width);
        for (int place : places[slot - width * cell]) {
          edges[edgesOfCell * cell + place] = pairs.numberOf[cells[++slot]];
        }
      }
    }
    int[] ends = new int[2 * pairs.count];
    for (int vertex = 0; vertex < vertexCount; vertex++) {
      for (int edge = pairs.starts[vertex]; edge < pairs.starts[vertex + 1]; edge++) {
        ends[2 * edge] = vertex;
        ends[2 * edge + 1] = pairs.lasts[edge];
      }
    }
    vertices[1] = ends;
    return edges;
  }

  private void numberFacesOf(int[] tetrahedra) {
    int[] edges = numberEdges(tetrahedra, TETRAHEDRON_EDGES);
    int[] faces = pick(edges, 6, 3, 1, 0, 0);
    Slots byFirstEdge = Slots.of(faces, count(1));
    Pairs pairs = new Pairs(count(1), vertexCount, tetrahedra.length / 2 + vertexCount);
    for (int edge = 0; edge < count(1); edge++) {
      int from = byFirstEdge.starts()[edge];
      int to = byFirstEdge.starts()[edge + 1];
      for (int i = from; i < to; i++) {
        pairs.add(tetrahedra[lastCorner(byFirstEdge.slots()[i])]);
      }
      pairs.endHead(edge);
      for (int i = from; i < to; i++) {
        int slot = byFirstEdge.slots()[i];
        faces[slot] = pairs.numberOf[tetrahedra[lastCorner(slot)]];
      }
    }
    facets[3] = faces;
    vertices[2] = corners(pairs);
    facets[2] = sides(faces, edges, pairs.count);
  }

  /** The slot of the last vertex of the face that leaves out a tetrahedron's slot. */
  private static int lastCorner(int slot) {
    return slot % 4 == 3 ? slot - 1 : slot | 3;
  }

  private int[] corners(Pairs triangles) {
    int[] ends = vertices[1];
    int[] corners = new int[3 * triangles.count];
    for (int edge = 0; 2 * edge < ends.length; edge++) {
      for (int face = triangles.starts[edge]; face < triangles.starts[edge + 1]; face++) {
        corners[3 * face] = ends[2 * edge];
        corners[3 * face + 1] = ends[2 * edge + 1];
        corners[3 * face + 2] = triangles.lasts[face];
      }
    }
    return corners;
  }

  private static int[] sides(int[] faces, int[] edges, int count) {
    int[] sides = new int[3 * count];
    for (int slot = 0; slot < faces.length; slot++) {
      for (int i = 0; i < 3; i++) {
        sides[3 * faces[slot] + i] = edges[6 * (slot / 4) + EDGES_OF_FACES[3 * (slot % 4) + i]];
      }
    }
    return sides;
  }

  /** Numbers distinct pairs of a head and a last vertex, for one head after another. */
  private static final class Pairs {
    /** The first pair of each head. */
    final int[] starts;

    /** For each last vertex of the latest head, the number of that pair. */
    final int[] numberOf;

    int[] lasts;
    int count;
    private int start;

    Pairs(int heads, int vertices, int expected) {
      starts = new int[heads + 1];
      numberOf = new int[vertices];
      lasts = new int[expected];
      Arrays.fill(numberOf, -1);
    }

    void add(int last) {
      if (numberOf[last] < start) {
        if (count == lasts.length) {
          lasts = Arrays.copyOf(lasts, count + count / 2);
        }
        numberOf[last] = count;
        lasts[count++] = last;
      }
    }

    void endHead(int head) {
      if (count - start > 1) {
        Arrays.sort(lasts, start, count);
        for (int pair = start; pair < count; pair++) {
          numberOf[lasts[pair]] = pair;
        }
      }
      start = count;
      starts[head + 1] = count;
    }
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
