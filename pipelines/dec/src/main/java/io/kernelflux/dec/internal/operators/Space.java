package io.kernelflux.dec.internal.operators;

import io.kernelflux.dec.FieldType;

/** What the entries of an array stand for. */
public record Space(Kind kind, int dimension) {
  public static final Space VERTICES = simplices(0);
  static final Space PATCHES = new Space(Kind.PATCHES, 0);
  static final Space PIECES = new Space(Kind.PIECES, 0);

  /** Simplices, the components of a vector on each, or the groups of vertices of {@link Pieces}. */
  public enum Kind {
    SIMPLICES,
    VECTORS,
    PATCHES,
    PIECES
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
      case SIMPLICES -> new String[] {"vertices", "edges", "triangles", "tetrahedra"}[dimension];
    };
  }
}
