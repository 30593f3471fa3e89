package io.kernelflux.stabilizer;

import io.kernelflux.stabilizer.internal.circuit.Letters;

/**
 * The instructions of a {@link Circuit}, by Stim's names.
 *
 * <p>A unitary gate U turns each row R into U R U<sup>&dagger;</sup>. Each is given by the images
 * of {@code X} and {@code Z}, or of {@code X_}, {@code Z_}, {@code _X} and {@code _Z} with the
 * first target on the left.
 *
 * <p>As a number, a letter is its x bit plus twice its z bit: X is 1, Z is 2 and Y is 3. A pair of
 * letters is the first plus four times the second.
 */
public enum Gate {
  /** The identity: {@code +X, +Z}. */
  I("+X +Z"),
  /** Pauli X: {@code +X, -Z}. */
  X("+X -Z"),
  /** Pauli Y: {@code -X, -Z}. */
  Y("-X -Z"),
  /** Pauli Z: {@code -X, +Z}. */
  Z("-X +Z"),
  /** Hadamard: {@code +Z, +X}. */
  H("+Z +X"),
  /** The phase gate: {@code +Y, +Z}. */
  S("+Y +Z"),
  /** {@code -Y, +Z}. */
  S_DAG("-Y +Z"),
  /** {@code +X, -Y}. */
  SQRT_X("+X -Y"),
  /** {@code +X, +Y}. */
  SQRT_X_DAG("+X +Y"),
  /** {@code -Z, +X}. */
  SQRT_Y("-Z +X"),
  /** {@code +Z, -X}. */
  SQRT_Y_DAG("+Z -X"),
  /** {@code -Y, -X}. */
  C_NXYZ("-Y -X"),
  /** {@code -Z, -Y}. */
  C_NZYX("-Z -Y"),
  /** {@code -Y, +X}. */
  C_XNYZ("-Y +X"),
  /** {@code +Y, -X}. */
  C_XYNZ("+Y -X"),
  /** {@code +Y, +X}. */
  C_XYZ("+Y +X"),
  /** {@code +Z, -Y}. */
  C_ZNYX("+Z -Y"),
  /** {@code -Z, +Y}. */
  C_ZYNX("-Z +Y"),
  /** {@code +Z, +Y}. */
  C_ZYX("+Z +Y"),
  /** {@code -Y, -Z}. */
  H_NXY("-Y -Z"),
  /** {@code -Z, -X}. */
  H_NXZ("-Z -X"),
  /** {@code -X, -Y}. */
  H_NYZ("-X -Y"),
  /** {@code +Y, -Z}. */
  H_XY("+Y -Z"),
  /** {@code -X, +Y}. */
  H_YZ("-X +Y"),
  /** Controlled X: {@code +XX, +Z_, +_X, +ZZ}. */
  CX("+XX +Z_ +_X +ZZ"),
  /** Controlled Y: {@code +XY, +Z_, +ZX, +ZZ}. */
  CY("+XY +Z_ +ZX +ZZ"),
  /** Controlled Z: {@code +XZ, +Z_, +ZX, +_Z}. */
  CZ("+XZ +Z_ +ZX +_Z"),
  /** {@code +_X, +_Z, +X_, +Z_}. */
  SWAP("+_X +_Z +X_ +Z_"),
  /** {@code +ZY, +_Z, +YZ, +Z_}. */
  ISWAP("+ZY +_Z +YZ +Z_"),
  /** {@code -ZY, +_Z, -YZ, +Z_}. */
  ISWAP_DAG("-ZY +_Z -YZ +Z_"),
  /** {@code +XX, +_Z, +X_, +ZZ}. */
  CXSWAP("+XX +_Z +X_ +ZZ"),
  /** {@code +ZX, +_Z, +XZ, +Z_}. */
  CZSWAP("+ZX +_Z +XZ +Z_"),
  /** The identity: {@code +X_, +Z_, +_X, +_Z}. */
  II("+X_ +Z_ +_X +_Z"),
  /** {@code +X_, -YX, +_X, -XY}. */
  SQRT_XX("+X_ -YX +_X -XY"),
  /** {@code +X_, +YX, +_X, +XY}. */
  SQRT_XX_DAG("+X_ +YX +_X +XY"),
  /** {@code -ZY, +XY, -YZ, +YX}. */
  SQRT_YY("-ZY +XY -YZ +YX"),
  /** {@code +ZY, -XY, +YZ, -YX}. */
  SQRT_YY_DAG("+ZY -XY +YZ -YX"),
  /** {@code +YZ, +Z_, +ZY, +_Z}. */
  SQRT_ZZ("+YZ +Z_ +ZY +_Z"),
  /** {@code -YZ, +Z_, -ZY, +_Z}. */
  SQRT_ZZ_DAG("-YZ +Z_ -ZY +_Z"),
  /** {@code +_X, +ZZ, +XX, +Z_}. */
  SWAPCX("+_X +ZZ +XX +Z_"),
  /** {@code +X_, +ZX, +_X, +XZ}. */
  XCX("+X_ +ZX +_X +XZ"),
  /** {@code +X_, +ZY, +XX, +XZ}. */
  XCY("+X_ +ZY +XX +XZ"),
  /** {@code +X_, +ZZ, +XX, +_Z}. */
  XCZ("+X_ +ZZ +XX +_Z"),
  /** {@code +XX, +ZX, +_X, +YZ}. */
  YCX("+XX +ZX +_X +YZ"),
  /** {@code +XY, +ZY, +YX, +YZ}. */
  YCY("+XY +ZY +YX +YZ"),
  /** {@code +XZ, +ZZ, +YX, +_Z}. */
  YCZ("+XZ +ZZ +YX +_Z"),
  /** Measures Z. */
  M(Kind.COLLAPSE, 1),
  /** Measures X. */
  MX(Kind.COLLAPSE, 1),
  /** Measures Y. */
  MY(Kind.COLLAPSE, 1),
  /** Resets to the +1 state of Z. */
  R(Kind.COLLAPSE, 1),
  /** Resets to the +1 state of X. */
  RX(Kind.COLLAPSE, 1),
  /** Resets to the +1 state of Y. */
  RY(Kind.COLLAPSE, 1),
  /** Measures Z, then resets to its +1 state. */
  MR(Kind.COLLAPSE, 1),
  /** Measures X, then resets to its +1 state. */
  MRX(Kind.COLLAPSE, 1),
  /** Measures Y, then resets to its +1 state. */
  MRY(Kind.COLLAPSE, 1),
  /** Measures XX. */
  MXX(Kind.PRODUCT_MEASUREMENT, 2),
  /** Measures YY. */
  MYY(Kind.PRODUCT_MEASUREMENT, 2),
  /** Measures ZZ. */
  MZZ(Kind.PRODUCT_MEASUREMENT, 2),
  /** Measures products of Paulis, such as {@code X0*Z1}. */
  MPP(Kind.PRODUCT_MEASUREMENT, 0),
  /** Records its targets, each 0 or 1, as outcomes. */
  MPAD(Kind.PRODUCT_MEASUREMENT, 0),
  /** Multiplies the -1 eigenspace of each product of Paulis by i. */
  SPP(Kind.PRODUCT_ROOT, 0),
  /** Multiplies the -1 eigenspace of each product of Paulis by -i. */
  SPP_DAG(Kind.PRODUCT_ROOT, 0),
  /** X, with the given probability. */
  X_ERROR(Kind.NOISE, 1),
  /** Y, with the given probability. */
  Y_ERROR(Kind.NOISE, 1),
  /** Z, with the given probability. */
  Z_ERROR(Kind.NOISE, 1),
  /** Does nothing. With a tag, it stands for noise that other tools model. */
  I_ERROR(Kind.NOISE, 1),
  /** Does nothing to a pair. */
  II_ERROR(Kind.NOISE, 2),
  /** With the given probability, one of X, Y and Z. */
  DEPOLARIZE1(Kind.NOISE, 1),
  /** With the given probability, one of the 15 pairs of Paulis other than the identity. */
  DEPOLARIZE2(Kind.NOISE, 2),
  /** X, Y or Z, with a probability for each. */
  PAULI_CHANNEL_1(Kind.NOISE, 1),
  /** One of {@code IX, IY, IZ, XI, XX} and so on to {@code ZZ}, with a probability for each. */
  PAULI_CHANNEL_2(Kind.NOISE, 2),
  /** With the given probability, records 1 and does one of I, X, Y and Z. Else records 0. */
  HERALDED_ERASE(Kind.HERALDED, 1),
  /** Records 1 and does I, X, Y or Z, with a probability for each. Else records 0. */
  HERALDED_PAULI_CHANNEL_1(Kind.HERALDED, 1),
  /** All of its Paulis, with the given probability. It begins a chain, and is also called E. */
  CORRELATED_ERROR(Kind.CORRELATED, 0),
  /** Goes on with the latest chain: happens only if none of its errors has yet. */
  ELSE_CORRELATED_ERROR(Kind.CORRELATED, 0),
  /** Declares that the parity of some outcomes is certain without noise. */
  DETECTOR(Kind.DETECTOR, 0),
  /** Adds outcomes or Paulis to the logical observable whose number is given. */
  OBSERVABLE_INCLUDE(Kind.OBSERVABLE, 0),
  /** Says where qubits are. */
  QUBIT_COORDS(Kind.ANNOTATION, 1),
  /** Adds to the coordinates of all later qubits and detectors. */
  SHIFT_COORDS(Kind.ANNOTATION, 0),
  /** Ends a layer of gates. */
  TICK(Kind.ANNOTATION, 0);

  /** Is added to an {@linkplain #image image} that has a minus sign. */
  public static final int MINUS = 16;

  /** The families of instructions that a simulator treats alike. */
  public enum Kind {
    /** A Clifford gate on one or two qubits; see {@link Gate#image} and {@link Gate#feedback}. */
    UNITARY,
    /** A measurement of one qubit, a reset, or both; see {@link Gate#basis}. */
    COLLAPSE,
    /** A measurement of each of the {@linkplain Operation#products products}. */
    PRODUCT_MEASUREMENT,
    /** A square root of each of the {@linkplain Operation#products products}. */
    PRODUCT_ROOT,
    /** A random Pauli on each qubit or pair; see {@link Operation#channel}. */
    NOISE,
    /** Noise on each qubit that also records whether it happened. */
    HERALDED,
    /** One {@linkplain Operation#products product} that happens with a probability. */
    CORRELATED,
    /** {@link Gate#DETECTOR}. */
    DETECTOR,
    /** {@link Gate#OBSERVABLE_INCLUDE}. */
    OBSERVABLE,
    /** Coordinates and ticks, which change no result. */
    ANNOTATION
  }

  private final Kind kind;
  private final int qubits;

  /** The image of each letter or pair of letters, as one character. */
  private final String images;

  Gate(Kind kind, int qubits) {
    this.kind = kind;
    this.qubits = qubits;
    this.images = "";
  }

  Gate(String generators) {
    this.kind = Kind.UNITARY;
    this.qubits = generators.indexOf(' ') - 1;
    this.images = Letters.allImages(generators.split(" "));
  }

  /** Returns its family. */
  public Kind kind() {
    return kind;
  }

  /** Returns how many qubits it acts on at a time: 1 or 2, or 0 if that is not fixed. */
  public int qubits() {
    return qubits;
  }

  /** Returns whether it is a Clifford gate, on one or two qubits or on products. */
  public boolean isUnitary() {
    return kind == Kind.UNITARY || kind == Kind.PRODUCT_ROOT;
  }

  /** Returns whether it records an outcome. */
  public boolean measures() {
    return switch (kind) {
      case COLLAPSE -> this != R && this != RX && this != RY;
      case PRODUCT_MEASUREMENT, HERALDED -> true;
      default -> false;
    };
  }

  /** Returns whether it leaves its qubit in a fixed state. */
  public boolean resets() {
    return kind == Kind.COLLAPSE && this != M && this != MX && this != MY;
  }

  /**
   * Returns what a gate of kind {@link Kind#UNITARY} makes of a letter or a pair of letters, plus
   * {@link #MINUS} if the sign changes.
   */
  public int image(int letters) {
    if (kind != Kind.UNITARY) {
      throw new IllegalStateException(this + " is no gate on one or two qubits.");
    }
    return images.charAt(letters);
  }

  /** Returns the letter that it measures or resets on each qubit, or 0 if it has no fixed one. */
  public int basis() {
    return switch (this) {
      case MX, RX, MRX, MXX -> Letters.X;
      case MY, RY, MRY, MYY -> Letters.Y;
      case M, R, MR, MZZ -> Letters.Z;
      default -> 0;
    };
  }

  /**
   * Returns the letter that it applies to the qubit on one side of a pair, 0 or 1, when the other
   * side is a classical bit that is set. Returns 0 if no bit can stand there.
   */
  public int feedback(int side) {
    return switch (this) {
      case CX -> side == 1 ? Letters.X : 0;
      case CY -> side == 1 ? Letters.Y : 0;
      case CZ -> Letters.Z;
      case XCZ -> side == 0 ? Letters.X : 0;
      case YCZ -> side == 0 ? Letters.Y : 0;
      default -> 0;
    };
  }
}
