package io.kernelflux.stabilizer.internal.simulation;

import static io.kernelflux.stabilizer.internal.simulation.Layout.BAND_WORDS;

/** The inner loops, a word at a time. */
final class PlainBandMath implements BandMath {
  @Override
  public boolean isIdentity(long[] columns, int at) {
    if (columns[at] != 0) {
      return false;
    }
    long any = 0;
    for (int word = 0; word < BAND_WORDS; word++) {
      any |= columns[at + word] | columns[at + BAND_WORDS + word];
    }
    return any == 0;
  }

  @Override
  public void hadamard(long[] columns, int at, int exponents) {
    for (int word = 0; word < BAND_WORDS; word++) {
      long x = columns[at + word];
      long z = columns[at + BAND_WORDS + word];
      columns[at + word] = z;
      columns[at + BAND_WORDS + word] = x;
      columns[exponents + BAND_WORDS + word] ^= x & z;
    }
  }

  @Override
  public void toY(long[] columns, int from, int to, int exponents) {
    for (int word = 0; word < BAND_WORDS; word++) {
      long turned = columns[from + word];
      long ones = columns[exponents + word];
      columns[to + word] ^= turned;
      columns[exponents + word] = ones ^ turned;
      columns[exponents + BAND_WORDS + word] ^= ones & turned;
    }
  }

  @Override
  public void negate(long[] columns, int rows, int exponents) {
    for (int word = 0; word < BAND_WORDS; word++) {
      columns[exponents + BAND_WORDS + word] ^= columns[rows + word];
    }
  }

  @Override
  public void cx(long[] columns, int control, int target) {
    for (int word = 0; word < BAND_WORDS; word++) {
      columns[target + word] ^= columns[control + word];
      columns[control + BAND_WORDS + word] ^= columns[target + BAND_WORDS + word];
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
    for (int word = 0; word < BAND_WORDS; word++) {
      long rows = targets[targetsAt + word];
      long flipped = 0;
      for (int k = 0; rows != 0 && k < count; k++) {
        int at = band + 2 * BAND_WORDS * (letters[k] >> 2) + word;
        long withZ = rows & -(letters[k] >> 1 & 1);
        flipped ^= columns[at] & withZ;
        columns[at] ^= rows & -(letters[k] & 1);
        columns[at + BAND_WORDS] ^= withZ;
      }
      columns[exponents + BAND_WORDS + word] ^= flipped;
    }
  }
}
