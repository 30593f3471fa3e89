package io.kernelflux.dec.internal.operators;

/** The operators that take a mean over each connected piece of a mesh. */
public final class PieceMaps {
  /** Sums over the vertices of each patch. */
  public static final Factor PATCH_SUM = new Over(Space.PATCHES, Space.VERTICES, "patch_sum");

  /** Sums over the patches of each piece. */
  public static final Factor PIECE_SUM = new Over(Space.PIECES, Space.PATCHES, "piece_sum");

  /** Gives each vertex the value of its piece. */
  public static final Factor SPREAD = new Over(Space.VERTICES, Space.PIECES, "spread");

  private PieceMaps() {}

  private record Over(Space from, Space to, String label) implements Factor {
    @Override
    public Relation relation() {
      return Relation.of(new Hop.Grouping(from, to));
    }

    @Override
    public Rows rows(Domain domain) {
      return relation().rows(domain);
    }
  }

  /** Multiplies by each vertex's share of its piece's volume, as this star of 0-forms has it. */
  public record Share(DiagonalStar star) implements Factor {
    @Override
    public Relation relation() {
      return Relation.identity(Space.VERTICES);
    }

    @Override
    public Rows rows(Domain domain) {
      int[] pieceOf = domain.pieces().pieceOf;
      double[] volumes = star.dualVolumes(domain);
      double[] totals = new double[domain.pieces().count()];
      for (int v = 0; v < volumes.length; v++) {
        totals[pieceOf[v]] += volumes[v];
      }
      return new Rows.Diagonal(v -> volumes[v] / totals[pieceOf[v]]);
    }

    @Override
    public String label() {
      return "share";
    }
  }

  /** Keeps the value at one vertex of each piece, and makes the others 0. */
  public record Anchor() implements Factor {
    @Override
    public Relation relation() {
      return Relation.identity(Space.VERTICES);
    }

    @Override
    public Rows rows(Domain domain) {
      Pieces pieces = domain.pieces();
      return new Rows.Diagonal(v -> pieces.isFirstOfItsPiece(v) ? 1 : 0);
    }

    @Override
    public String label() {
      return "anchor";
    }
  }
}
