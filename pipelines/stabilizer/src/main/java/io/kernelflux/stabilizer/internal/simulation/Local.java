package io.kernelflux.stabilizer.internal.simulation;

import io.kernelflux.stabilizer.Gate;
import io.kernelflux.stabilizer.internal.circuit.Letters;

/**
 * One-qubit Clifford gates as six bits: the image of X, then that of Z. An image is its x bit, its
 * z bit and its sign.
 */
final class Local {
  static final int X_OF_X = 0;
  static final int Z_OF_X = 1;
  static final int SIGN_OF_X = 2;
  static final int X_OF_Z = 3;
  static final int Z_OF_Z = 4;
  static final int SIGN_OF_Z = 5;
  static final int BITS = 6;
  static final int IDENTITY = 1 << X_OF_X | 1 << Z_OF_Z;

  // The gates that may come before a CX, since they take any letter to X or to Z.
  static final int HADAMARD = 1 << Z_OF_X | 1 << X_OF_Z;
  static final int X_TO_Y = IDENTITY | 1 << Z_OF_X;
  static final int Z_TO_Y = IDENTITY | 1 << X_OF_Z;

  static final int PAULI_X = IDENTITY | 1 << SIGN_OF_Z;
  static final int PAULI_Z = IDENTITY | 1 << SIGN_OF_X;

  private static final int IMAGE_BITS = BITS / 2;
  private static final byte[] PRODUCTS = products();

  private Local() {}

  static int of(Gate gate) {
    return image(gate, Letters.X) | image(gate, Letters.Z) << IMAGE_BITS;
  }

  /** The one gate that does both in turn. */
  static int product(int first, int second) {
    return PRODUCTS[first << BITS | second];
  }

  /** The simplest gate that takes the same letter to Z as this one does. */
  static int towardsZ(int local) {
    return mask(local, X_OF_Z) == 0 ? IDENTITY : mask(local, X_OF_X) == 0 ? HADAMARD : Z_TO_Y;
  }

  /** The simplest gate that takes the same letter to X as this one does. */
  static int towardsX(int local) {
    return mask(local, Z_OF_X) == 0 ? IDENTITY : mask(local, Z_OF_Z) == 0 ? HADAMARD : X_TO_Y;
  }

  /** What is left of a gate once one of those two parts is done. A part's cube undoes it. */
  static int after(int part, int local) {
    return product(product(part, part), product(part, local));
  }

  /** All ones if the gate has that bit, else zero. */
  static long mask(int local, int bit) {
    return -(local >> bit & 1);
  }

  private static int image(Gate gate, int letter) {
    int image = gate.image(letter);
    return (image % Gate.MINUS) | (image / Gate.MINUS) << SIGN_OF_X;
  }

  private static byte[] products() {
    byte[] products = new byte[1 << (2 * BITS)];
    for (int pair = 0; pair < products.length; pair++) {
      int first = pair >> BITS;
      int ofX = conjugate(first, pair);
      int ofZ = conjugate(first >> IMAGE_BITS, pair);
      products[pair] = (byte) (ofX | ofZ << IMAGE_BITS);
    }
    return products;
  }

  /** Writes the Pauli as i^e X^x Z^z, puts the images in place of X and Z, and multiplies out. */
  private static int conjugate(int pauli, int local) {
    int ofX = local & -(pauli & 1);
    int ofZ = local >> IMAGE_BITS & -(pauli >> 1 & 1);
    int letter = (ofX ^ ofZ) & 3;
    int reordering = 2 * (ofX >> 1 & ofZ & 1);
    int power = exponent(pauli) + exponent(ofX) + exponent(ofZ) + reordering - exponent(letter);
    return letter | (power >> 1 & 1) << SIGN_OF_X;
  }

  private static int exponent(int pauli) {
    return (pauli & pauli >> 1 & 1) + 2 * (pauli >> SIGN_OF_X & 1);
  }
}
