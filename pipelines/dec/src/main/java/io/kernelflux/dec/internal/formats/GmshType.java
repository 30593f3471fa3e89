package io.kernelflux.dec.internal.formats;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A type of Gmsh element. Its corners come first among its nodes, and those of a curved element are
 * all that is used.
 */
record GmshType(int dimension, int corners, int nodes) {
  private static final Map<Long, GmshType> BY_NUMBER = new HashMap<>();

  // Each shape's dimension and corners, then the numbers of its types and the nodes of each.
  static {
    define(0, 1, List.of(15), 1);
    define(1, 2, List.of(1, 8, 26, 27, 28), 2, 3, 4, 5, 6);
    define(2, 3, List.of(2, 9, 20, 21, 22, 23, 24, 25), 3, 6, 9, 10, 12, 15, 15, 21);
    define(2, 4, List.of(3, 16, 10, 36, 37, 38), 4, 8, 9, 16, 25, 36);
    define(3, 4, List.of(4, 11, 29, 30, 31), 4, 10, 20, 35, 56);
  }

  /** Returns the type with that number, up to the fifth order, or refuses it. */
  static GmshType of(long number, Input input) {
    GmshType type = BY_NUMBER.get(number);
    if (type != null) {
      return type;
    }
    String name =
        switch (number == (int) number ? (int) number : 0) {
          case 5, 12, 17, 92, 93 -> " (a hexahedron)";
          case 6, 13, 18 -> " (a prism)";
          case 7, 14, 19 -> " (a pyramid)";
          default -> "";
        };
    throw input.error(
        "element type %d%s is not supported. Mesh with lines, triangles, quadrangles or tetrahedra.",
        number, name);
  }

  private static void define(int dimension, int corners, List<Integer> numbers, int... nodes) {
    for (int i = 0; i < nodes.length; i++) {
      BY_NUMBER.put(numbers.get(i).longValue(), new GmshType(dimension, corners, nodes[i]));
    }
  }
}
