package io.kernelflux.tensor.internal.kernel;

import static jdk.incubator.vector.DoubleVector.SPECIES_256;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;

/**
 * For quads of doubles that are neighbours in the target too, so that each is one vector. A run is
 * two quads, which overlap if it has fewer than eight numbers. One or two terms keep their places
 * in registers.
 */
final class VectorQuadSums implements QuadSums {
  private final double[] source;
  private final double[] target;
  private final Pattern from;
  private final Pattern to;

  VectorQuadSums(double[] source, double[] target, Pattern from, Pattern to) {
    this.source = source;
    this.target = target;
    this.from = from;
    this.to = to;
  }

  static boolean hasVectorUnit() {
    return DoubleVector.SPECIES_PREFERRED.length() >= QUAD;
  }

  @Override
  public void write(Terms terms, int first, int pitch) {
    switch (terms.count()) {
      case 1 -> one(terms, first, pitch);
      case 2 -> two(terms, first, pitch);
      default -> any(terms, first, pitch);
    }
  }

  private void one(Terms terms, int first, int pitch) {
    int x = terms.firsts[0];
    int xPitch = terms.pitches[0];
    double a = terms.factors[0];
    int second = to.length - QUAD;
    for (int run = 0; run < to.runs; run++) {
      int u = x + from.row(run) + xPitch * from.column(run);
      int at = first + to.row(run) + pitch * to.column(run);
      fromArray(SPECIES_256, source, u).mul(a).intoArray(target, at);
      fromArray(SPECIES_256, source, u + second).mul(a).intoArray(target, at + second);
    }
  }

  private void two(Terms terms, int first, int pitch) {
    int x = terms.firsts[0];
    int y = terms.firsts[1];
    int xPitch = terms.pitches[0];
    int yPitch = terms.pitches[1];
    double a = terms.factors[0];
    double b = terms.factors[1];
    int second = to.length - QUAD;
    for (int run = 0; run < to.runs; run++) {
      int u = x + from.row(run) + xPitch * from.column(run);
      int v = y + from.row(run) + yPitch * from.column(run);
      int at = first + to.row(run) + pitch * to.column(run);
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

  private void any(Terms terms, int first, int pitch) {
    int[] firsts = terms.firsts;
    int[] pitches = terms.pitches;
    double[] factors = terms.factors;
    int second = to.length - QUAD;
    for (int run = 0; run < to.runs; run++) {
      int row = from.row(run);
      int column = from.column(run);
      int at = first + to.row(run) + pitch * to.column(run);
      DoubleVector sum = DoubleVector.zero(SPECIES_256);
      DoubleVector secondSum = sum;
      for (int k = 0; pitches[k] != 0; k++) {
        DoubleVector factor = DoubleVector.broadcast(SPECIES_256, factors[k]);
        int u = firsts[k] + row + pitches[k] * column;
        sum = sum.add(fromArray(SPECIES_256, source, u).mul(factor));
        secondSum = secondSum.add(fromArray(SPECIES_256, source, u + second).mul(factor));
      }
      sum.intoArray(target, at);
      secondSum.intoArray(target, at + second);
    }
  }
}
