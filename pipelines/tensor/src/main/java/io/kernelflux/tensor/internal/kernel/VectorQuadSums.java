package io.kernelflux.tensor.internal.kernel;

import static jdk.incubator.vector.DoubleVector.SPECIES_256;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;

/**
 * For quads of doubles that are neighbours in the target too, so that each is one vector. Up to
 * three terms keep their places in registers.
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
      case 3 -> three(terms, first, pitch);
      default -> any(terms, first, pitch);
    }
  }

  private void one(Terms terms, int first, int pitch) {
    int x = terms.firsts[0];
    int xPitch = terms.pitches[0];
    double a = terms.factors[0];
    for (int quad = 0; quad < to.runs; quad++) {
      int u = x + from.row(quad) + xPitch * from.column(quad);
      int at = first + to.row(quad) + pitch * to.column(quad);
      fromArray(SPECIES_256, source, u).mul(a).intoArray(target, at);
    }
  }

  private void two(Terms terms, int first, int pitch) {
    int x = terms.firsts[0];
    int y = terms.firsts[1];
    int xPitch = terms.pitches[0];
    int yPitch = terms.pitches[1];
    double a = terms.factors[0];
    double b = terms.factors[1];
    for (int quad = 0; quad < to.runs; quad++) {
      int u = x + from.row(quad) + xPitch * from.column(quad);
      int v = y + from.row(quad) + yPitch * from.column(quad);
      int at = first + to.row(quad) + pitch * to.column(quad);
      fromArray(SPECIES_256, source, u)
          .mul(a)
          .add(fromArray(SPECIES_256, source, v).mul(b))
          .intoArray(target, at);
    }
  }

  private void three(Terms terms, int first, int pitch) {
    int x = terms.firsts[0];
    int y = terms.firsts[1];
    int z = terms.firsts[2];
    int xPitch = terms.pitches[0];
    int yPitch = terms.pitches[1];
    int zPitch = terms.pitches[2];
    double a = terms.factors[0];
    double b = terms.factors[1];
    double c = terms.factors[2];
    for (int quad = 0; quad < to.runs; quad++) {
      int u = x + from.row(quad) + xPitch * from.column(quad);
      int v = y + from.row(quad) + yPitch * from.column(quad);
      int w = z + from.row(quad) + zPitch * from.column(quad);
      int at = first + to.row(quad) + pitch * to.column(quad);
      fromArray(SPECIES_256, source, u)
          .mul(a)
          .add(fromArray(SPECIES_256, source, v).mul(b))
          .add(fromArray(SPECIES_256, source, w).mul(c))
          .intoArray(target, at);
    }
  }

  /** Takes two quads at a time, or the last one twice. */
  private void any(Terms terms, int first, int pitch) {
    int[] firsts = terms.firsts;
    int[] pitches = terms.pitches;
    double[] factors = terms.factors;
    for (int quad = 0; quad < to.runs; quad += 2) {
      int next = Math.min(quad + 1, to.runs - 1);
      int row = from.row(quad);
      int column = from.column(quad);
      int nextRow = from.row(next);
      int nextColumn = from.column(next);
      int at = first + to.row(quad) + pitch * to.column(quad);
      int nextAt = first + to.row(next) + pitch * to.column(next);
      DoubleVector sum = DoubleVector.zero(SPECIES_256);
      DoubleVector nextSum = sum;
      for (int k = 0; pitches[k] != 0; k++) {
        DoubleVector factor = DoubleVector.broadcast(SPECIES_256, factors[k]);
        int u = firsts[k] + row + pitches[k] * column;
        int v = firsts[k] + nextRow + pitches[k] * nextColumn;
        sum = sum.add(fromArray(SPECIES_256, source, u).mul(factor));
        nextSum = nextSum.add(fromArray(SPECIES_256, source, v).mul(factor));
      }
      sum.intoArray(target, at);
      nextSum.intoArray(target, nextAt);
    }
  }
}
