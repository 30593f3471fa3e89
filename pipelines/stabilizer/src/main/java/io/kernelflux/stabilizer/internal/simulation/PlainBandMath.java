package io.kernelflux.stabilizer.internal.simulation;

import static io.kernelflux.stabilizer.internal.simulation.Layout.BAND_WORDS;

/** The inner loops, a word at a time. */
final class PlainBandMath implements BandMath {
  @Override
  public boolean isIdentity(long[] columns, int at) {
    long any = 0;
    for (int word = 0; word < BAND_WORDS; word++) {
      any |= columns[at + word] | columns[at + BAND_WORDS + word];
    }
    return any == 0;
  }

  @Override
  public void local(long[] columns, int at, int exponents, int gate) {
    long xOfX = Local.mask(gate, Local.X_OF_X);
    long zOfX = Local.mask(gate, Local.Z_OF_X);
    long xOfZ = Local.mask(gate, Local.X_OF_Z);
    long zOfZ = Local.mask(gate, Local.Z_OF_Z);
    long signOfX = Local.mask(gate, Local.SIGN_OF_X);
    long signOfZ = Local.mask(gate, Local.SIGN_OF_Z);
    // At most one of the two images is Y, so their factors of i make no carry.
    long yOfX = xOfX & zOfX;
    long yOfZ = xOfZ & zOfZ;
    long reordering = zOfX & xOfZ;
    for (int word = 0; word < BAND_WORDS; word++) {
      long x = columns[at + word];
      long z = columns[at + BAND_WORDS + word];
      long ones = columns[exponents + word];
      long gained = (x & yOfX) ^ (z & yOfZ);
      columns[at + word] = (x & xOfX) ^ (z & xOfZ);
      columns[at + BAND_WORDS + word] = (x & zOfX) ^ (z & zOfZ);
      columns[exponents + word] = ones ^ gained;
      columns[exponents + BAND_WORDS + word] ^=
          (x & (signOfX ^ (z & reordering))) ^ (z & signOfZ) ^ (ones & gained);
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
