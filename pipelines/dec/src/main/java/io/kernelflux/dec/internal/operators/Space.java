package io.kernelflux.dec.internal.operators;

import io.kernelflux.dec.FieldType;

/** What the entries of an array stand for. */
public record Space(Kind kind, int dimension) {
  public static final Space VERTICES = simplices(0);
  public static final Space NUMBER = parts(0);
  static final Space PATCHES = new Space(Kind.PATCHES, 0);
  static final Space PIECES = new Space(Kind.PIECES, 0);

  /**
   * Simplices, the components of a vector on each, the groups of vertices of {@link Pieces}, or the
   * partial results of a reduction.
   */
  public enum Kind {
    SIMPLICES,
    VECTORS,
    PATCHES,
    PIECES,
    PARTS
  }

  /** As many entries as the cube root of the number of vertices, to this power. */
  public static Space parts(int level) {
    return new Space(Kind.PARTS, level);
  }

  public static Space simplices(int dimension) {
    return new Space(Kind.SIMPLICES, dimension);
  }

  static Space vectors(int dimension) {
    return new Space(Kind.VECTORS, dimension);
  }

  public static Space of(FieldType type, int meshDimension) {
    int dimension = type.simplexDimension(meshDimension);
    return type.isVector() ? vectors(dimension) : simplices(dimension);
  }

  @Override
  public String toString() {
    return switch (kind) {
      case VECTORS -> "components";
      case PATCHES -> "patches";
      case PIECES -> "pieces";
      case PARTS -> dimension == 0 ? "number" : "parts";
      case SIMPLICES -> new String[] {"vertices", "edges", "triangles", "tetrahedra"}[dimension];
    };
  }
}
