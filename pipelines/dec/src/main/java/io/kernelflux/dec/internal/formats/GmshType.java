package io.kernelflux.dec.internal.formats;

/**
 * A type of Gmsh element. Its corners come first among its nodes, and those of a curved element are
 * all that is used.
 */
record GmshType(int dimension, int corners, int nodes) {
  /** Returns the type with that number, up to the fifth order, or refuses it. */
  static GmshType of(long number, Input input) {
    return switch (number == (int) number ? (int) number : 0) {
      case 15 -> simplex(0, 1);
      case 1 -> simplex(1, 2);
      case 8 -> simplex(1, 3);
      case 26, 27, 28 -> simplex(1, (int) number - 22);
      case 2 -> simplex(2, 3);
      case 9 -> simplex(2, 6);
      case 20 -> simplex(2, 9);
      case 21 -> simplex(2, 10);
      case 22 -> simplex(2, 12);
      case 23, 24 -> simplex(2, 15);
      case 25 -> simplex(2, 21);
      case 3 -> quadrangle(4);
      case 16 -> quadrangle(8);
      case 10 -> quadrangle(9);
      case 36 -> quadrangle(16);
      case 37 -> quadrangle(25);
      case 38 -> quadrangle(36);
      case 4 -> simplex(3, 4);
      case 11 -> simplex(3, 10);
      case 29 -> simplex(3, 20);
      case 30 -> simplex(3, 35);
      case 31 -> simplex(3, 56);
      case 5, 12, 17, 92, 93 -> throw unsupported(number, " (a hexahedron)", input);
      case 6, 13, 18 -> throw unsupported(number, " (a prism)", input);
      case 7, 14, 19 -> throw unsupported(number, " (a pyramid)", input);
      default -> throw unsupported(number, "", input);
    };
  }

  private static GmshType simplex(int dimension, int nodes) {
    return new GmshType(dimension, dimension + 1, nodes);
  }

  private static GmshType quadrangle(int nodes) {
    return new GmshType(2, 4, nodes);
  }

  private static RuntimeException unsupported(long number, String name, Input input) {
    return input.error(
        ("element type %d%s is not supported. Mesh with lines, triangles, quadrangles or"
                + " tetrahedra.")
            .formatted(number, name));
  }
}
