package io.kernelflux.tensor.internal.kernel;

import static io.kernelflux.tensor.internal.kernel.Composer.TILE_COLUMNS;
import static io.kernelflux.tensor.internal.kernel.Composer.TILE_DEPTH;
import static io.kernelflux.tensor.internal.kernel.Composer.TILE_INTS;
import static io.kernelflux.tensor.internal.kernel.Composer.TILE_LEFT;
import static io.kernelflux.tensor.internal.kernel.Composer.TILE_PITCH;
import static io.kernelflux.tensor.internal.kernel.Composer.TILE_RIGHT;
import static io.kernelflux.tensor.internal.kernel.Composer.TILE_ROWS;
import static io.kernelflux.tensor.internal.kernel.Composer.TILE_TARGET;

import io.kernelflux.ElementType;
import io.kernelflux.GroupFunction.Group;
import io.kernelflux.tensor.ScalarType;
import java.util.Arrays;

/**
 * One tile of the compose kernel on the JVM device. Columns are copied to arrays of their own,
 * where the JIT vectorizes adding four of the left matrix's to one of the product's.
 */
final class ComposeTwin {
  /** That many columns of the left matrix stay in the first-level cache. A multiple of 4. */
  private static final int SLICE = 8;

  private static final ThreadLocal<Rows> WORKSPACE = ThreadLocal.withInitial(Rows::new);

  private final Group group;
  private final ScalarType type;
  private final int[] plan;
  private final int tile;
  private final int rows;
  private final int columns;
  private final int pitch;
  private final int depth;

  /** By part, then by column. */
  private final double[][][] sums;

  private final double[][] slice;
  private final double[] factors = new double[SLICE];

  ComposeTwin(Group group, ScalarType type) {
    this.group = group;
    this.type = type;
    plan = group.array("plan", ElementType.INT);
    tile = group.index() * TILE_INTS;
    rows = plan[tile + TILE_ROWS];
    columns = plan[tile + TILE_COLUMNS];
    pitch = plan[tile + TILE_PITCH];
    depth = plan[tile + TILE_DEPTH];
    slice = zeros(0, SLICE);
    sums = new double[type.isComplex() ? 2 : 1][][];
    Arrays.setAll(sums, part -> zeros(SLICE + part * columns, columns));
  }

  void run() {
    Storage left = new Storage(group, "left", type);
    Storage right = new Storage(group, "right", type);
    int leftParts = group.scalar("leftParts").intValue();
    int rightParts = group.scalar("rightParts").intValue();
    for (int done = 0; done < depth; done += Math.min(SLICE, depth - done)) {
      int count = Math.min(SLICE, depth - done);
      for (int leftPart = 0; leftPart < leftParts; leftPart++) {
        loadSlice(left, leftParts, leftPart, done, count);
        for (int rightPart = 0; rightPart < rightParts; rightPart++) {
          int first = rightParts * (plan[tile + TILE_RIGHT] + done) + rightPart;
          int sign = leftPart + rightPart == 2 ? -1 : 1;
          multiply(right, first, rightParts, sign, count, sums[(leftPart + rightPart) % 2]);
        }
      }
    }
    store();
  }

  private void loadSlice(Storage left, int parts, int part, int done, int count) {
    for (int k = 0; k < count; k++) {
      int first = parts * (plan[tile + TILE_LEFT] + pitch * (done + k)) + part;
      double[] column = slice[k];
      for (int row = 0; row < rows; row++) {
        column[row] = left.get(first + parts * row);
      }
    }
    for (int k = count; k % 4 != 0; k++) {
      Arrays.fill(slice[k], 0, rows, 0);
    }
  }

  private void multiply(Storage right, int first, int parts, int sign, int count, double[][] into) {
    Arrays.fill(factors, 0);
    for (int column = 0; column < columns; column++) {
      for (int k = 0; k < count; k++) {
        factors[k] = sign * right.get(first + parts * (k + depth * column));
      }
      for (int k = 0; k < count; k += 4) {
        addFour(k, into[column]);
      }
    }
  }

  private void addFour(int k, double[] sum) {
    double a = factors[k];
    double b = factors[k + 1];
    double c = factors[k + 2];
    double d = factors[k + 3];
    double[] w = slice[k];
    double[] x = slice[k + 1];
    double[] y = slice[k + 2];
    double[] z = slice[k + 3];
    for (int row = 0; row < rows; row++) {
      sum[row] += (a * w[row] + b * x[row]) + (c * y[row] + d * z[row]);
    }
  }

  private void store() {
    Storage target = new Storage(group, "target", type);
    Factors by = new Factors(group);
    boolean keeps = by.keepTarget();
    for (int column = 0; column < columns; column++) {
      int first = plan[tile + TILE_TARGET] + pitch * column;
      double[] re = sums[0][column];
      if (!type.isComplex()) {
        for (int row = 0; row < rows; row++) {
          target.set(
              first + row,
              by.alphaRe() * re[row] + (keeps ? by.betaRe() * target.get(first + row) : 0));
        }
        continue;
      }
      double[] im = sums[1][column];
      for (int row = 0; row < rows; row++) {
        int at = 2 * (first + row);
        double oldRe = keeps ? target.get(at) : 0;
        double oldIm = keeps ? target.get(at + 1) : 0;
        target.set(
            at,
            by.alphaRe() * re[row]
                - by.alphaIm() * im[row]
                + by.betaRe() * oldRe
                - by.betaIm() * oldIm);
        target.set(
            at + 1,
            by.alphaRe() * im[row]
                + by.alphaIm() * re[row]
                + by.betaRe() * oldIm
                + by.betaIm() * oldRe);
      }
    }
  }

  private double[][] zeros(int firstRow, int count) {
    Rows workspace = WORKSPACE.get();
    double[][] arrays = new double[count][];
    for (int i = 0; i < count; i++) {
      arrays[i] = workspace.get(firstRow + i, rows);
      Arrays.fill(arrays[i], 0, rows, 0);
    }
    return arrays;
  }
}
