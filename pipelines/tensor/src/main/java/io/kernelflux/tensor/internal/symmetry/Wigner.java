package io.kernelflux.tensor.internal.symmetry;

import java.math.BigInteger;

/**
 * The coupling coefficients of SU(2), for spins given doubled. Their sums alternate in sign and
 * nearly cancel, so they are taken in exact integers.
 */
final class Wigner {
  /** 20! is the last that fits a long. */
  private static final long[] FACTORIALS = new long[21];

  static {
    FACTORIALS[0] = 1;
    for (int n = 1; n < FACTORIALS.length; n++) {
      FACTORIALS[n] = n * FACTORIALS[n - 1];
    }
  }

  private Wigner() {}

  /** {@code sqrt(scale)} times the 6j symbol with top row a, b, c, whose triads must all fuse. */
  static double scaledSixJ(int a, int b, int c, int d, int e, int f, long scale) {
    int[] sides = {a, b, c, a, e, f, d, b, f, d, e, c};
    int[] triads = {(a + b + c) / 2, (a + e + f) / 2, (d + b + f) / 2, (d + e + c) / 2};
    int[] tetrads = {(a + b + d + e) / 2, (b + c + e + f) / 2, (a + c + d + f) / 2};
    Racah racah = new Racah(sides, triads, tetrads);
    return racah.last() + 1 < FACTORIALS.length ? racah.inLongs(scale) : racah.inBigIntegers(scale);
  }

  /** In the Condon-Shortley convention. State 0 has the highest projection. */
  static double clebschGordan(int a, int b, int c, int stateA, int stateB, int stateC) {
    int defect = (a + b - c) / 2;
    if (stateA + stateB != stateC + defect) {
      return 0;
    }
    BigInteger sum = BigInteger.ZERO;
    for (int z = 0; z <= defect; z++) {
      BigInteger term =
          binomial(defect, z)
              .multiply(binomial(a - defect, stateA - z))
              .multiply(binomial(b - defect, b - stateB - z));
      sum = z % 2 == 0 ? sum.add(term) : sum.subtract(term);
    }
    return timesRoot(
        sum,
        binomial(a, defect).multiply(binomial(b, defect)),
        binomial(c + defect + 1, defect)
            .multiply(binomial(a, stateA))
            .multiply(binomial(b, stateB))
            .multiply(binomial(c, stateC)));
  }

  /** Racah's formula: a sum of integers, times the root of four triangle coefficients. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never leaves this class.
  private record Racah(int[] sides, int[] triads, int[] tetrads) {
    int first() {
      return Math.max(Math.max(triads[0], triads[1]), Math.max(triads[2], triads[3]));
    }

    int last() {
      return Math.min(tetrads[0], Math.min(tetrads[1], tetrads[2]));
    }

    double inLongs(long scale) {
      long sum = 0;
      for (int z = first(); z <= last(); z++) {
        long divisor = 1;
        for (int triad : triads) {
          divisor *= FACTORIALS[z - triad];
        }
        for (int tetrad : tetrads) {
          divisor *= FACTORIALS[tetrad - z];
        }
        sum += (z % 2 == 0 ? 1 : -1) * (FACTORIALS[z + 1] / divisor);
      }
      double triangles = 1;
      for (int t = 0; t < triads.length; t++) {
        long divisor = 1;
        for (int side = 3 * t; side < 3 * t + 3; side++) {
          divisor *= FACTORIALS[triads[t] - sides[side]];
        }
        long exactQuotient = FACTORIALS[triads[t] + 1] / divisor;
        triangles *= (double) exactQuotient;
      }
      return (double) sum * Math.sqrt((double) scale / triangles);
    }

    double inBigIntegers(long scale) {
      int z = first();
      int[] parts = new int[7];
      for (int i = 0; i < parts.length; i++) {
        parts[i] = i < 4 ? z - triads[i] : tetrads[i - 4] - z;
      }
      BigInteger term = multinomial(parts).multiply(big(z % 2 == 0 ? z + 1 : -z - 1));
      BigInteger sum = term;
      for (; z < last(); z++) {
        long up = z + 1L;
        term =
            term.multiply(big(-(up + 1) * (tetrads[0] - z)))
                .multiply(big((long) (tetrads[1] - z) * (tetrads[2] - z)))
                .divide(big((up - triads[0]) * (up - triads[1])))
                .divide(big((up - triads[2]) * (up - triads[3])));
        sum = sum.add(term);
      }
      BigInteger triangles = BigInteger.ONE;
      for (int t = 0; t < triads.length; t++) {
        int n = triads[t];
        BigInteger ways = multinomial(n - sides[3 * t], n - sides[3 * t + 1], n - sides[3 * t + 2]);
        triangles = triangles.multiply(ways).multiply(big(n + 1));
      }
      return timesRoot(sum, big(scale), triangles);
    }
  }

  /** {@code factor * sqrt(above / below)}, though each may be far beyond a double's range. */
  private static double timesRoot(BigInteger factor, BigInteger above, BigInteger below) {
    BigInteger square = factor.multiply(factor).multiply(above);
    int halfShift = (below.bitLength() - square.bitLength()) / 2 + 2 * Long.SIZE;
    double scaled = square.shiftLeft(2 * halfShift).divide(below).doubleValue();
    return factor.signum() * Math.scalb(Math.sqrt(scaled), -halfShift);
  }

  private static BigInteger multinomial(int... parts) {
    BigInteger ways = BigInteger.ONE;
    int total = 0;
    for (int part : parts) {
      total += part;
      ways = ways.multiply(binomial(total, part));
    }
    return ways;
  }

  private static BigInteger binomial(int n, int k) {
    if (k < 0 || k > n) {
      return BigInteger.ZERO;
    }
    BigInteger ways = BigInteger.ONE;
    int fewer = Math.min(k, n - k);
    for (int i = 0; i < fewer; ) {
      // Steps that fit a long together cost one multiplication and one division.
      long above = 1;
      long below = 1;
      for (; i < fewer && above <= Long.MAX_VALUE / n; i++) {
        above *= n - i;
        below *= i + 1;
      }
      ways = ways.multiply(big(above)).divide(big(below));
    }
    return ways;
  }

  private static BigInteger big(long value) {
    return BigInteger.valueOf(value);
  }
}
