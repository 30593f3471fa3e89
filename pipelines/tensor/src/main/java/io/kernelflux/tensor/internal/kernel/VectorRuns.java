package io.kernelflux.tensor.internal.kernel;

import static jdk.incubator.vector.DoubleVector.SPECIES_256;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;

/**
 * The JVM device's version of {@code sumRuns} in {@code by-quads.kernel}, for doubles. HotSpot
 * makes vectors only of long loops, and a run is short. One or two terms keep their places in
 * registers.
 */
public final class VectorRuns {

  // An entry of the list, as in pattern-lists.kernel.
  private static final int SOURCE_ROW = 0;
  private static final int SOURCE_COLUMN = 1;
  private static final int TARGET_ROW = 2;
  private static final int TARGET_COLUMN = 3;
  private static final int ENTRY_SECOND = 4;
  private static final int ENTRY_INTS = 5;

  private VectorRuns() {}

  public static void sumRuns(
      double[] source,
      int[] firsts,
      int[] pitches,
      double[] factors,
      int[] list,
      int end,
      double beta,
      double[] target,
      int to,
      int pitch) {
    if (beta != 0 || pitches[0] == 0 || (pitches[1] != 0 && pitches[2] != 0)) {
      sumAny(source, firsts, pitches, factors, list, end, beta, target, to, pitch);
    } else if (pitches[1] == 0) {
      sumOne(source, firsts, pitches, factors, list, end, target, to, pitch);
    } else {
      sumTwo(source, firsts, pitches, factors, list, end, target, to, pitch);
    }
  }

  private static void sumAny(
      double[] source,
      int[] firsts,
      int[] pitches,
      double[] factors,
      int[] list,
      int end,
      double beta,
      double[] target,
      int to,
      int pitch) {
    for (int entry = 0; entry != end; entry += ENTRY_INTS) {
      int second = list[entry + ENTRY_SECOND];
      int row = list[entry + SOURCE_ROW];
      int column = list[entry + SOURCE_COLUMN];
      DoubleVector a = DoubleVector.zero(SPECIES_256);
      DoubleVector b = a;
      for (int k = 0; pitches[k] != 0; k++) {
        DoubleVector by = DoubleVector.broadcast(SPECIES_256, factors[k]);
        int from = firsts[k] + row + pitches[k] * column;
        a = a.add(fromArray(SPECIES_256, source, from).mul(by));
        b = b.add(fromArray(SPECIES_256, source, from + second).mul(by));
      }
      int at = to + list[entry + TARGET_ROW] + pitch * list[entry + TARGET_COLUMN];
      if (beta == 0) {
        a.intoArray(target, at);
        b.intoArray(target, at + second);
      } else {
        DoubleVector old = fromArray(SPECIES_256, target, at + second);
        fromArray(SPECIES_256, target, at).mul(beta).add(a).intoArray(target, at);
        old.mul(beta).add(b).intoArray(target, at + second);
      }
    }
  }

  private static void sumOne(
      double[] source,
      int[] firsts,
      int[] pitches,
      double[] factors,
      int[] list,
      int end,
      double[] target,
      int to,
      int pitch) {
    int x = firsts[0];
    int xPitch = pitches[0];
    double a = factors[0];
    for (int entry = 0; entry != end; entry += ENTRY_INTS) {
      int second = list[entry + ENTRY_SECOND];
      int u = x + list[entry + SOURCE_ROW] + xPitch * list[entry + SOURCE_COLUMN];
      int at = to + list[entry + TARGET_ROW] + pitch * list[entry + TARGET_COLUMN];
      fromArray(SPECIES_256, source, u).mul(a).intoArray(target, at);
      fromArray(SPECIES_256, source, u + second).mul(a).intoArray(target, at + second);
    }
  }

  private static void sumTwo(
      double[] source,
      int[] firsts,
      int[] pitches,
      double[] factors,
      int[] list,
      int end,
      double[] target,
      int to,
      int pitch) {
    int x = firsts[0];
    int y = firsts[1];
    int xPitch = pitches[0];
    int yPitch = pitches[1];
    double a = factors[0];
    double b = factors[1];
    for (int entry = 0; entry != end; entry += ENTRY_INTS) {
      int second = list[entry + ENTRY_SECOND];
      int u = x + list[entry + SOURCE_ROW] + xPitch * list[entry + SOURCE_COLUMN];
      int v = y + list[entry + SOURCE_ROW] + yPitch * list[entry + SOURCE_COLUMN];
      int at = to + list[entry + TARGET_ROW] + pitch * list[entry + TARGET_COLUMN];
      fromArray(SPECIES_256, source, u)
          .mul(a)
          .add(fromArray(SPECIES_256, source, v).mul(b))
          .intoArray(target, at);
      fromArray(SPECIES_256, source, u + second)
          .mul(a)
          .add(fromArray(SPECIES_256, source, v + second).mul(b))
          .intoArray(target, at + second);
    }
  }
}
