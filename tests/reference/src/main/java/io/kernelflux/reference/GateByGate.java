package io.kernelflux.reference;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Gates and measurements from their definitions, a row and a letter at a time. */
public final class GateByGate {
  /** Stim's names, with the images of X and Z, or of X_, Z_, _X and _Z. */
  private static final String TABLE =
      """
      I +X +Z, X +X -Z, Y -X -Z, Z -X +Z, H +Z +X, S +Y +Z, S_DAG -Y +Z, SQRT_X +X -Y,
      SQRT_X_DAG +X +Y, SQRT_Y -Z +X, SQRT_Y_DAG +Z -X, C_NXYZ -Y -X, C_NZYX -Z -Y,
      C_XNYZ -Y +X, C_XYNZ +Y -X, C_XYZ +Y +X, C_ZNYX +Z -Y, C_ZYNX -Z +Y, C_ZYX +Z +Y,
      H_NXY -Y -Z, H_NXZ -Z -X, H_NYZ -X -Y, H_XY +Y -Z, H_YZ -X +Y, CX +XX +Z_ +_X +ZZ,
      CY +XY +Z_ +ZX +ZZ, CZ +XZ +Z_ +ZX +_Z, SWAP +_X +_Z +X_ +Z_, ISWAP +ZY +_Z +YZ +Z_,
      ISWAP_DAG -ZY +_Z -YZ +Z_, CXSWAP +XX +_Z +X_ +ZZ, CZSWAP +ZX +_Z +XZ +Z_,
      II +X_ +Z_ +_X +_Z, SQRT_XX +X_ -YX +_X -XY, SQRT_XX_DAG +X_ +YX +_X +XY,
      SQRT_YY -ZY +XY -YZ +YX, SQRT_YY_DAG +ZY -XY +YZ -YX, SQRT_ZZ +YZ +Z_ +ZY +_Z,
      SQRT_ZZ_DAG -YZ +Z_ -ZY +_Z, SWAPCX +_X +ZZ +XX +Z_, XCX +X_ +ZX +_X +XZ,
      XCY +X_ +ZY +XX +XZ, XCZ +X_ +ZZ +XX +_Z, YCX +XX +ZX +_X +YZ, YCY +XY +ZY +YX +YZ,
      YCZ +XZ +ZZ +YX +_Z
      """;

  private static final Map<String, List<String>> IMAGES =
      Arrays.stream(TABLE.split(","))
          .map(entry -> List.of(entry.strip().split(" ")))
          .collect(
              Collectors.toMap(words -> words.get(0), words -> words.subList(1, words.size())));

  private GateByGate() {}

  /** The gates on this many qubits, in alphabetical order. */
  static List<String> names(int qubits) {
    return IMAGES.entrySet().stream()
        .filter(gate -> gate.getValue().size() == 2 * qubits)
        .map(Map.Entry::getKey)
        .sorted()
        .toList();
  }

  /** Writes each Y as i X Z, puts each X and Z's image in its place, and multiplies out. */
  public static void apply(PauliRows tableau, String gate, int... qubits) {
    List<String> images = Objects.requireNonNull(IMAGES.get(gate), gate);
    int product = images.size();
    PauliRows small = PauliRows.identity(product + 1, qubits.length);
    for (int image = 0; image < images.size(); image++) {
      small.phases()[image] = images.get(image).startsWith("-") ? 2 : 0;
      for (int k = 0; k < qubits.length; k++) {
        setLetter(small, image, k, images.get(image).charAt(k + 1));
      }
    }
    for (int row = 0; row < tableau.rows(); row++) {
      small.phases()[product] = tableau.phases()[row];
      Arrays.fill(small.words(), 2 * product, 2 * product + 2, 0);
      for (int k = 0; k < qubits.length; k++) {
        boolean x = tableau.has(row, tableau.x(qubits[k]));
        boolean z = tableau.has(row, tableau.z(qubits[k]));
        if (z) {
          small.multiply(product, 2 * k + 1);
        }
        if (x) {
          small.phases()[product] += z ? 1 : 0;
          small.multiply(product, 2 * k);
        }
      }
      tableau.phases()[row] = small.phases()[product];
      for (int k = 0; k < qubits.length; k++) {
        tableau.set(row, tableau.x(qubits[k]), small.has(product, small.x(k)));
        tableau.set(row, tableau.z(qubits[k]), small.has(product, small.z(k)));
      }
    }
  }

  /**
   * Measures Z in a pure state, and returns whether the outcome was -1.
   *
   * @param coin the outcome, if both are possible
   */
  public static boolean measure(PauliRows state, int qubit, boolean coin) {
    int pivot = -1;
    for (int row = 0; row < state.rows(); row++) {
      if (state.has(row, state.x(qubit)) && pivot < 0) {
        pivot = row;
      } else if (state.has(row, state.x(qubit))) {
        state.multiply(row, pivot);
      }
    }
    if (pivot < 0) {
      return signOfZ(state, qubit);
    }
    for (int other = 0; other < state.qubits(); other++) {
      setLetter(state, pivot, other, other == qubit ? 'Z' : '_');
    }
    state.phases()[pivot] = coin ? 2 : 0;
    return coin;
  }

  /** A lone Z of the group is a row of its standard form, and the only one with z there. */
  private static boolean signOfZ(PauliRows state, int qubit) {
    PauliRows form = Reduction.standard(state).rows();
    int row = 0;
    while (!form.has(row, form.z(qubit))) {
      row++;
    }
    return form.phases()[row] == 2;
  }

  private static void setLetter(PauliRows rows, int row, int qubit, char letter) {
    rows.set(row, rows.x(qubit), letter == 'X' || letter == 'Y');
    rows.set(row, rows.z(qubit), letter == 'Z' || letter == 'Y');
  }
}
