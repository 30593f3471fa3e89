package io.kernelflux.stabilizer.internal.elimination;

/** A linear map from 64 bits to 64 bits over GF(2), as a table for each byte of the argument. */
final class LinearMap {
  private static final int SIZE = Long.BYTES * 256;

  private final long[] tables = new long[SIZE];

  /** The XOR of the images of these bits: the map applied once, without tables. */
  static long combine(long[] images, long bits) {
    long sum = 0;
    for (long left = bits; left != 0; left &= left - 1) {
      sum ^= images[Long.numberOfTrailingZeros(left)];
    }
    return sum;
  }

  /** Makes this the map that takes bit b to {@code images[b]}. */
  void define(long[] images) {
    for (int bit = 0; bit < Long.SIZE; bit++) {
      int table = bit / 8 * 256;
      int known = 1 << bit % 8;
      long image = images[bit];
      for (int entry = table; entry < table + known; entry++) {
        tables[entry + known] = tables[entry] ^ image;
      }
    }
  }

  long apply(long bits) {
    long sum = 0;
    for (int part = 0; part < Long.BYTES; part++) {
      sum ^= tables[part * 256 + ((int) (bits >>> (8 * part)) & 255)];
    }
    return sum;
  }
}
