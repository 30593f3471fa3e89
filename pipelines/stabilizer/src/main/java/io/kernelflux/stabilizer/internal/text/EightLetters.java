package io.kernelflux.stabilizer.internal.text;

/**
 * Converts between eight ASCII letters in a long, the first of them lowest, and their x and z bits.
 *
 * <pre>
 *   bit  7 6 5 4 3 2 1 0
 *   I    0 1 c 0 1 0 0 1     c is set in lower case
 *   X    0 1 c 1 1 0 0 0
 *   Y    0 1 c 1 1 0 0 1
 *   Z    0 1 c 1 1 0 1 0
 *   _    0 1 0 1 1 1 1 1
 * </pre>
 *
 * <p>Shifting the long right by k brings bit k of every letter to the bottom of its byte, so each
 * formula here is a fact about that table, applied to eight letters at once.
 */
public final class EightLetters {
  private static final long EACH_BYTE = 0x0101_0101_0101_0101L;
  private static final long UNDERSCORES = '_' * EACH_BYTE;

  /** Bits 7, 6 and 3, on which all letters agree. */
  private static final long FIXED_BITS = 0xC8C8_C8C8_C8C8_C8C8L;

  /** For each byte, a long with that byte's bit k at the bottom of its byte k. */
  private static final long[] SPREAD = new long[256];

  static {
    for (int bits = 1; bits < SPREAD.length; bits++) {
      SPREAD[bits] = (SPREAD[bits >>> 1] << 8) | (bits & 1);
    }
  }

  private EightLetters() {}

  /** Returns a long whose bytes are zero exactly where {@code text} has a letter. */
  static long nonLetters(long text) {
    long bit1 = text >>> 1;
    long bit2 = text >>> 2;
    long wrongFixedBits = (text ^ UNDERSCORES) & FIXED_BITS;
    long wrongEnding = bit2 ^ (bit1 & text);
    long lowerCaseUnderscore = bit2 & (text >>> 5);
    long neitherINorBit4 = ~((text & ~bit1) | (text >>> 4));
    return wrongFixedBits | ((wrongEnding | lowerCaseUnderscore | neitherINorBit4) & EACH_BYTE);
  }

  static long xBits(long text) {
    return gather((text >>> 4) & ~(text >>> 1));
  }

  static long zBits(long text) {
    return gather((text >>> 4) & (text ^ (text >>> 1)));
  }

  /** Spells the lowest eight x and z bits. */
  static long spell(long xBits, long zBits) {
    long x = SPREAD[(int) xBits & 0xFF];
    long z = SPREAD[(int) zBits & 0xFF];
    return UNDERSCORES
        ^ (('_' ^ 'X') * x)
        ^ (('_' ^ 'Z') * z)
        ^ (('_' ^ 'X' ^ 'Z' ^ 'Y') * (x & z));
  }

  /** Collects the bottom bit of each byte: the product lines them all up in its top byte. */
  public static long gather(long bytes) {
    return ((bytes & EACH_BYTE) * 0x0102_0408_1020_4080L) >>> 56;
  }
}
