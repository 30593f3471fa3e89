package io.kernelflux.stabilizer;

/**
 * What a {@link Circuit} can do to one or two qubits, by Stim's names.
 *
 * <p>A unitary gate U turns each row R into U R U<sup>&dagger;</sup>. Each is given by the images
 * of {@code X} and {@code Z}, or of {@code X_}, {@code Z_}, {@code _X} and {@code _Z} with the
 * first target on the left.
 */
public enum Gate {
  /** The identity: {@code +X, +Z}. */
  I(1),
  /** Pauli X: {@code +X, -Z}. */
  X(1),
  /** Pauli Y: {@code -X, -Z}. */
  Y(1),
  /** Pauli Z: {@code -X, +Z}. */
  Z(1),
  /** Hadamard: {@code +Z, +X}. */
  H(1),
  /** The phase gate: {@code +Y, +Z}. */
  S(1),
  /** {@code -Y, +Z}. */
  S_DAG(1),
  /** {@code +X, -Y}. */
  SQRT_X(1),
  /** {@code +X, +Y}. */
  SQRT_X_DAG(1),
  /** {@code -Z, +X}. */
  SQRT_Y(1),
  /** {@code +Z, -X}. */
  SQRT_Y_DAG(1),
  /** {@code -Y, -X}. */
  C_NXYZ(1),
  /** {@code -Z, -Y}. */
  C_NZYX(1),
  /** {@code -Y, +X}. */
  C_XNYZ(1),
  /** {@code +Y, -X}. */
  C_XYNZ(1),
  /** {@code +Y, +X}. */
  C_XYZ(1),
  /** {@code +Z, -Y}. */
  C_ZNYX(1),
  /** {@code -Z, +Y}. */
  C_ZYNX(1),
  /** {@code +Z, +Y}. */
  C_ZYX(1),
  /** {@code -Y, -Z}. */
  H_NXY(1),
  /** {@code -Z, -X}. */
  H_NXZ(1),
  /** {@code -X, -Y}. */
  H_NYZ(1),
  /** {@code +Y, -Z}. */
  H_XY(1),
  /** {@code -X, +Y}. */
  H_YZ(1),
  /** Controlled X: {@code +XX, +Z_, +_X, +ZZ}. */
  CX(2),
  /** Controlled Y: {@code +XY, +Z_, +ZX, +ZZ}. */
  CY(2),
  /** Controlled Z: {@code +XZ, +Z_, +ZX, +_Z}. */
  CZ(2),
  /** {@code +_X, +_Z, +X_, +Z_}. */
  SWAP(2),
  /** {@code +ZY, +_Z, +YZ, +Z_}. */
  ISWAP(2),
  /** {@code -ZY, +_Z, -YZ, +Z_}. */
  ISWAP_DAG(2),
  /** {@code +XX, +_Z, +X_, +ZZ}. */
  CXSWAP(2),
  /** {@code +ZX, +_Z, +XZ, +Z_}. */
  CZSWAP(2),
  /** The identity: {@code +X_, +Z_, +_X, +_Z}. */
  II(2),
  /** {@code +X_, -YX, +_X, -XY}. */
  SQRT_XX(2),
  /** {@code +X_, +YX, +_X, +XY}. */
  SQRT_XX_DAG(2),
  /** {@code -ZY, +XY, -YZ, +YX}. */
  SQRT_YY(2),
  /** {@code +ZY, -XY, +YZ, -YX}. */
  SQRT_YY_DAG(2),
  /** {@code +YZ, +Z_, +ZY, +_Z}. */
  SQRT_ZZ(2),
  /** {@code -YZ, +Z_, -ZY, +_Z}. */
  SQRT_ZZ_DAG(2),
  /** {@code +_X, +ZZ, +XX, +Z_}. */
  SWAPCX(2),
  /** {@code +X_, +ZX, +_X, +XZ}. */
  XCX(2),
  /** {@code +X_, +ZY, +XX, +XZ}. */
  XCY(2),
  /** {@code +X_, +ZZ, +XX, +_Z}. */
  XCZ(2),
  /** {@code +XX, +ZX, +_X, +YZ}. */
  YCX(2),
  /** {@code +XY, +ZY, +YX, +YZ}. */
  YCY(2),
  /** {@code +XZ, +ZZ, +YX, +_Z}. */
  YCZ(2),
  /** Measures Z. */
  M(1),
  /** Measures X. */
  MX(1),
  /** Measures Y. */
  MY(1),
  /** Resets to the +1 state of Z. */
  R(1),
  /** Resets to the +1 state of X. */
  RX(1),
  /** Resets to the +1 state of Y. */
  RY(1),
  /** Measures Z, then resets to its +1 state. */
  MR(1),
  /** Measures X, then resets to its +1 state. */
  MRX(1),
  /** Measures Y, then resets to its +1 state. */
  MRY(1);

  private final int qubits;

  Gate(int qubits) {
    this.qubits = qubits;
  }

  /** Returns how many qubits it acts on at a time: 1 or 2. */
  public int qubits() {
    return qubits;
  }

  /** Returns whether it neither measures nor resets. */
  public boolean isUnitary() {
    return !measures() && !resets();
  }

  /** Returns whether it records an outcome. */
  public boolean measures() {
    return switch (this) {
      case M, MX, MY, MR, MRX, MRY -> true;
      default -> false;
    };
  }

  /** Returns whether it leaves its qubit in a fixed state. */
  public boolean resets() {
    return switch (this) {
      case R, RX, RY, MR, MRX, MRY -> true;
      default -> false;
    };
  }
}
