package io.kernelflux.dec.internal.linear;

import static io.kernelflux.ConstantArray.computed;
import static io.kernelflux.ConstantArray.withoutCopy;
import static io.kernelflux.ElementType.DOUBLE;
import static io.kernelflux.ElementType.INT;

import io.kernelflux.ConstantArray;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * A matrix as kernels read it. Rows come in slices, and a slice is padded to its longest row and
 * stored by columns, so that neighbouring lanes read neighbouring addresses. With one row to a
 * slice, that is the matrix's own arrays. Thread-safe.
 */
public final class SparseTable {
  /** Where each slice begins, and the column and value of each entry. */
  public record Slices(
      ConstantArray<int[]> starts, ConstantArray<int[]> indices, ConstantArray<double[]> values) {}

  private final SparseMatrix matrix;
  private final Map<Integer, Slices> byHeight = new ConcurrentHashMap<>();

  public SparseTable(SparseMatrix matrix) {
    this.matrix = matrix;
  }

  public int rows() {
    return matrix.rows;
  }

  /** About how many bytes a product reads of it. */
  public long bytes() {
    return (long) matrix.entries() * (Integer.BYTES + Double.BYTES) + (long) rows() * Integer.BYTES;
  }

  /** With so many rows to a slice. */
  public Slices slices(int height) {
    return byHeight.computeIfAbsent(height, unknown -> height == 1 ? rowByRow() : sliced(height));
  }

  private Slices rowByRow() {
    return new Slices(
        withoutCopy(INT, matrix.starts),
        withoutCopy(INT, matrix.indices),
        withoutCopy(DOUBLE, matrix.values));
  }

  private Slices sliced(int height) {
    int[] starts = new int[(rows() + height - 1) / height + 1];
    for (int slice = 0; slice + 1 < starts.length; slice++) {
      int width = 0;
      for (int i = slice * height; i < Math.min((slice + 1) * height, rows()); i++) {
        width = Math.max(width, matrix.starts[i + 1] - matrix.starts[i]);
      }
      starts[slice + 1] = Math.addExact(starts[slice], Math.multiplyExact(height, width));
    }
    // Not every device has buffers of no length.
    int length = Math.max(1, starts[starts.length - 1]);
    Supplier<int[]> indices =
        () -> {
          int[] table = new int[length];
          place(starts, height, (slot, k) -> table[slot] = matrix.indices[k]);
          return table;
        };
    Supplier<double[]> values =
        () -> {
          double[] table = new double[length];
          place(starts, height, (slot, k) -> table[slot] = matrix.values[k]);
          return table;
        };
    return new Slices(
        withoutCopy(INT, starts), computed(INT, length, indices), computed(DOUBLE, length, values));
  }

  /** Takes the slot in a table of each of the matrix's entries. */
  private interface Placing {
    void put(int slot, int entry);
  }

  private void place(int[] starts, int height, Placing table) {
    for (int i = 0; i < rows(); i++) {
      int slot = starts[i / height] + i % height;
      for (int k = matrix.starts[i]; k < matrix.starts[i + 1]; k++, slot += height) {
        table.put(slot, k);
      }
    }
  }
}
