package io.kernelflux.stabilizer.internal.simulation;

import static io.kernelflux.stabilizer.internal.simulation.Layout.BAND_WORDS;
import static jdk.incubator.vector.LongVector.broadcast;
import static jdk.incubator.vector.LongVector.fromArray;
import static jdk.incubator.vector.VectorOperators.OR;
import static jdk.incubator.vector.VectorOperators.XOR;

import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/** {@link PlainBandMath} in vectors of the processor's own width. No vector crosses a call. */
final class VectorBandMath implements BandMath {
  private static final VectorSpecies<Long> SPECIES =
      LongVector.SPECIES_PREFERRED.length() > BAND_WORDS
          ? LongVector.SPECIES_512
          : LongVector.SPECIES_PREFERRED;
  private static final int WIDTH = SPECIES.length();

  static boolean hasVectorUnit() {
    return WIDTH >= 2 && BAND_WORDS % WIDTH == 0;
  }

  @Override
  public boolean isIdentity(long[] columns, int at) {
    if (columns[at] != 0) {
      return false;
    }
    LongVector any = fromArray(SPECIES, columns, at);
    for (int word = WIDTH; word < 2 * BAND_WORDS; word += WIDTH) {
      any = any.or(fromArray(SPECIES, columns, at + word));
    }
    return any.reduceLanes(OR) == 0;
  }

  @Override
  public void hadamard(long[] columns, int at, int exponents) {
    for (int word = 0; word < BAND_WORDS; word += WIDTH) {
      int twos = exponents + BAND_WORDS + word;
      LongVector x = fromArray(SPECIES, columns, at + word);
      LongVector z = fromArray(SPECIES, columns, at + BAND_WORDS + word);
      z.intoArray(columns, at + word);
      x.intoArray(columns, at + BAND_WORDS + word);
      fromArray(SPECIES, columns, twos).lanewise(XOR, x.and(z)).intoArray(columns, twos);
    }
  }

  @Override
  public void toY(long[] columns, int from, int to, int exponents) {
    for (int word = 0; word < BAND_WORDS; word += WIDTH) {
      int twos = exponents + BAND_WORDS + word;
      LongVector turned = fromArray(SPECIES, columns, from + word);
      LongVector ones = fromArray(SPECIES, columns, exponents + word);
      fromArray(SPECIES, columns, to + word).lanewise(XOR, turned).intoArray(columns, to + word);
      ones.lanewise(XOR, turned).intoArray(columns, exponents + word);
      fromArray(SPECIES, columns, twos).lanewise(XOR, ones.and(turned)).intoArray(columns, twos);
    }
  }

  @Override
  public void negate(long[] columns, int rows, int exponents) {
    for (int word = 0; word < BAND_WORDS; word += WIDTH) {
      int twos = exponents + BAND_WORDS + word;
      fromArray(SPECIES, columns, twos)
          .lanewise(XOR, fromArray(SPECIES, columns, rows + word))
          .intoArray(columns, twos);
    }
  }

  @Override
  public void cx(long[] columns, int control, int target) {
    for (int x = 0; x < BAND_WORDS; x += WIDTH) {
      int z = BAND_WORDS + x;
      fromArray(SPECIES, columns, target + x)
          .lanewise(XOR, fromArray(SPECIES, columns, control + x))
          .intoArray(columns, target + x);
      fromArray(SPECIES, columns, control + z)
          .lanewise(XOR, fromArray(SPECIES, columns, target + z))
          .intoArray(columns, control + z);
    }
  }

  @Override
  public void multiply(
      long[] columns,
      int band,
      int exponents,
      long[] targets,
      int targetsAt,
      int[] letters,
      int count) {
    for (int word = 0; word < BAND_WORDS; word += WIDTH) {
      LongVector rows = fromArray(SPECIES, targets, targetsAt + word);
      LongVector twos = fromArray(SPECIES, columns, exponents + BAND_WORDS + word);
      for (int k = 0; k < count; k++) {
        int at = band + 2 * BAND_WORDS * (letters[k] >> 2) + word;
        LongVector x = fromArray(SPECIES, columns, at);
        LongVector withZ = rows.and(broadcast(SPECIES, (long) -(letters[k] >> 1 & 1)));
        LongVector withX = rows.and(broadcast(SPECIES, (long) -(letters[k] & 1)));
        twos = twos.lanewise(XOR, x.and(withZ));
        x.lanewise(XOR, withX).intoArray(columns, at);
        fromArray(SPECIES, columns, at + BAND_WORDS)
            .lanewise(XOR, withZ)
            .intoArray(columns, at + BAND_WORDS);
      }
      twos.intoArray(columns, exponents + BAND_WORDS + word);
    }
  }
}
