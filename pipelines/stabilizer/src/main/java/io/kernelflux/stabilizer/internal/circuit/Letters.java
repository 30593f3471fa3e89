package io.kernelflux.stabilizer.internal.circuit;

import io.kernelflux.stabilizer.Gate;

/** Pauli letters as numbers: an x bit and above it a z bit, and two more bits for each qubit. */
public final class Letters {
  public static final int X = 1;
  public static final int Z = 2;
  public static final int Y = 3;

  /** The letters by number. */
  public static final String NAMES = "_XZY";

  private static final int X_BITS = 0b0101;

  private Letters() {}

  /** The power of i in a * b = i^power * (a ^ b), for up to two qubits. */
  public static int powerOfProduct(int a, int b) {
    int reordering = 2 * Integer.bitCount(a >> 1 & b & X_BITS);
    return (ys(a) + ys(b) + reordering - ys(a ^ b)) & 3;
  }

  /**
   * Multiplies out the images of a gate's generators, such as "+XX", to those of all letters. Each
   * is a character of the result, as {@link Gate#image} returns it.
   */
  public static String allImages(String[] generators) {
    char[] images = new char[1 << generators.length];
    for (int letters = 0; letters < images.length; letters++) {
      int image = 0;
      int power = ys(letters);
      for (int bit = 0; bit < generators.length; bit++) {
        if ((letters >> bit & 1) != 0) {
          int factor = parse(generators[bit]);
          power += powerOfProduct(image, factor) + (generators[bit].startsWith("-") ? 2 : 0);
          image ^= factor;
        }
      }
      images[letters] = (char) (image + ((power & 2) == 0 ? 0 : Gate.MINUS));
    }
    return new String(images);
  }

  private static int parse(String signed) {
    int letters = 0;
    for (int at = signed.length() - 1; at > 0; at--) {
      letters = letters << 2 | NAMES.indexOf(signed.charAt(at));
    }
    return letters;
  }

  private static int ys(int letters) {
    return Integer.bitCount(letters & letters >> 1 & X_BITS);
  }
}
