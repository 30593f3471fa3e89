package io.kernelflux.dec.internal.mesh;

/**
 * Walks every chain of facets from the simplices of one dimension down to those of another. The
 * centres along a chain are the corners of one piece of the dual mesh.
 */
final class Chains {
  private static final int[] IN_TURN = {0, 1, 2, 3};

  /** Takes a chain's two ends and the volume of its piece. */
  @FunctionalInterface
  interface Visitor {
    void visit(int top, int bottom, double volume);
  }

  private final int topDimension;
  private final int bottomDimension;
  private final Visitor visitor;
  private final Geometry geometry;
  private final int[][] facets = new int[4][];
  private final double[][] centres = new double[4][];
  private final double[] corners = new double[3 * 4];

  private Chains(Geometry geometry, int topDimension, int bottomDimension, Visitor visitor) {
    this.topDimension = topDimension;
    this.bottomDimension = bottomDimension;
    this.visitor = visitor;
    this.geometry = geometry;
    for (int k = bottomDimension; k <= topDimension; k++) {
      facets[k] = geometry.complex().facets(k);
      centres[k] = geometry.centres(k);
    }
  }

  static void visit(Geometry geometry, int topDimension, int bottomDimension, Visitor visitor) {
    Chains chains = new Chains(geometry, topDimension, bottomDimension, visitor);
    int count = geometry.complex().count(topDimension);
    for (int top = 0; top < count; top++) {
      chains.descend(top, topDimension, top, 1);
    }
  }

  private void descend(int top, int k, int simplex, double sign) {
    int depth = topDimension - k;
    Vec.at(centres[k], simplex).store(corners, depth);
    if (k == bottomDimension) {
      visitor.visit(top, simplex, sign * Simplex.volume(corners, IN_TURN, depth, 0));
      return;
    }
    for (int slot = (k + 1) * simplex; slot < (k + 1) * (simplex + 1); slot++) {
      descend(top, k - 1, facets[k][slot], sign * side(k, slot));
    }
  }

  /** With signed volumes, -1 if a simplex's centre lies beyond the facet in this slot. Else 1. */
  private double side(int k, int slot) {
    if (geometry.kind() != DualKind.SIGNED) {
      return 1;
    }
    Vec foot = Vec.at(centres[k - 1], facets[k][slot]);
    Vec opposite = Vec.at(geometry.complex().points(), geometry.complex().vertices(k)[slot]);
    return Math.copySign(
        1, Vec.at(centres[k], slot / (k + 1)).minus(foot).dot(opposite.minus(foot)));
  }
}
