package io.kernelflux.dec.internal.run;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Launch;
import io.kernelflux.dec.internal.linear.SparseTable;
import org.jspecify.annotations.Nullable;

/** Makes launches that multiply a {@link SparseTable} and a vector of doubles. */
@SuppressWarnings("EnumOrdinal") // Kernels get the same ordinals, and none is ever stored.
record Product(Kernels kernels, DeviceBuffer<double[]> scalars) {
  /** What becomes of Ax. Those after {@link #OPERATOR} are a multigrid's, and rest when it does. */
  enum Mode {
    /** y = Ax. */
    PLAIN,
    /** The same in the rows that are not left out, but b - Ax in a solver's check. */
    OPERATOR,
    /** y = Ax. */
    RESTRICT,
    /** y = b - Ax. */
    RESIDUAL,
    /** y += Ax. */
    CORRECT,
    /** y = x + damping m (b - Ax). */
    SMOOTH
  }

  /**
   * A table with its scaling m, which is 0 in the rows that are left out.
   *
   * @param shift is added to its diagonal
   */
  record Matrix(SparseTable table, Object scaling, @Nullable DeviceBuffer<double[]> shift) {
    Matrix(SparseTable table, Object scaling) {
      this(table, scaling, null);
    }
  }

  Launch plain(SparseTable table, DeviceBuffer<?> x, DeviceBuffer<?> y) {
    return of(Mode.PLAIN, new Matrix(table, x), 0, x, x, y);
  }

  /** A mode that reads no b or no damping takes any. */
  Launch of(
      Mode mode,
      Matrix a,
      double damping,
      DeviceBuffer<?> b,
      DeviceBuffer<?> x,
      DeviceBuffer<?> y) {
    SparseTable.Slices slices = a.table().slices(kernels.stride());
    DeviceBuffer<?> shift = a.shift();
    return kernels
        .each("product", a.table().rows())
        .with(
            mode.ordinal(),
            shift == null ? 0 : 1,
            damping,
            scalars,
            slices.starts(),
            slices.indices(),
            slices.values(),
            shift == null ? x : shift,
            a.scaling(),
            b,
            x,
            y);
  }
}
