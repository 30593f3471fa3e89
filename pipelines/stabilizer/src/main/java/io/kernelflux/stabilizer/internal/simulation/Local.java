package io.kernelflux.stabilizer.internal.simulation;

import io.kernelflux.stabilizer.Gate;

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
    return switch (gate) {
      case I -> of("+X", "+Z");
      case X -> of("+X", "-Z");
      case Y -> of("-X", "-Z");
      case Z -> of("-X", "+Z");
      case H -> of("+Z", "+X");
      case S -> of("+Y", "+Z");
      case S_DAG -> of("-Y", "+Z");
      case SQRT_X -> of("+X", "-Y");
      case SQRT_X_DAG -> of("+X", "+Y");
      case SQRT_Y -> of("-Z", "+X");
      case SQRT_Y_DAG -> of("+Z", "-X");
      case C_NXYZ -> of("-Y", "-X");
      case C_NZYX -> of("-Z", "-Y");
      case C_XNYZ -> of("-Y", "+X");
      case C_XYNZ -> of("+Y", "-X");
      case C_XYZ -> of("+Y", "+X");
      case C_ZNYX -> of("+Z", "-Y");
      case C_ZYNX -> of("-Z", "+Y");
      case C_ZYX -> of("+Z", "+Y");
      case H_NXY -> of("-Y", "-Z");
      case H_NXZ -> of("-Z", "-X");
      case H_NYZ -> of("-X", "-Y");
      case H_XY -> of("+Y", "-Z");
      case H_YZ -> of("-X", "+Y");
      default -> throw new IllegalArgumentException(gate + " is no one-qubit unitary.");
    };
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

  private static int of(String imageOfX, String imageOfZ) {
    return parse(imageOfX) | parse(imageOfZ) << IMAGE_BITS;
  }

  private static int parse(String image) {
    return "_XZY".indexOf(image.charAt(1)) | "+-".indexOf(image.charAt(0)) << SIGN_OF_X;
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
