package io.kernelflux.dec.internal.operators;

import io.kernelflux.dec.internal.mesh.DualKind;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * A scaling of the geometric star's rows, or of its columns. Together they give each row a length
 * of 1 and each column about that, which on thin triangles saves most of a solve's iterations.
 */
public record StarScale(boolean ofRows) implements Factor {
  record Scales(IntToDoubleFunction rows, IntToDoubleFunction columns) {}

  @Override
  public Relation relation() {
    return Relation.identity(Space.simplices(1));
  }

  @Override
  public Rows rows(Domain domain) {
    return new Rows.Diagonal(ofRows ? domain.starScales().rows() : domain.starScales().columns());
  }

  @Override
  public String label() {
    return "scale";
  }

  static Scales of(Domain domain) {
    Rows star = new SurfaceMap(SurfaceMap.Kind.STAR, DualKind.BARYCENTRIC).rows(domain);
    double[] rows = new double[domain.complex().count(1)];
    double[] columns = new double[rows.length];
    SparseRow row = new SparseRow(rows.length);
    for (int i = 0; i < rows.length; i++) {
      row.clear();
      star.addTo(row, i, 1);
      double length = row.length();
      for (int k = 0; k < row.size(); k++) {
        columns[row.column(k)] += row.weight(k) * row.weight(k) / length;
      }
    }
    Arrays.setAll(columns, i -> 1 / Math.sqrt(columns[i]));
    Rows scaled = star.times(new Rows.Diagonal(i -> columns[i]), rows.length);
    for (int i = 0; i < rows.length; i++) {
      row.clear();
      scaled.addTo(row, i, 1);
      rows[i] = 1 / row.length();
    }
    return new Scales(i -> rows[i], i -> columns[i]);
  }
}
