package io.kernelflux.dec.internal.operators;

/** Divides by the diagonal of a square operator. */
public record Jacobi(Stencil matrix) implements Factor {
  @Override
  public Relation relation() {
    return Relation.identity(matrix.space());
  }

  @Override
  public Rows rows(Domain domain) {
    Rows rows = matrix.rows(domain);
    SparseRow row = new SparseRow(domain.length(matrix.space()));
    return new Rows.Diagonal(
        i -> {
          row.clear();
          rows.addTo(row, i, 1);
          return 1 / row.weightOf(i);
        });
  }

  @Override
  public String label() {
    return "jacobi";
  }
}
