package io.kernelflux.stabilizer.internal.simulation;

import static io.kernelflux.stabilizer.Gate.H;
import static io.kernelflux.stabilizer.Gate.H_XY;
import static io.kernelflux.stabilizer.Gate.H_YZ;
import static io.kernelflux.stabilizer.Gate.I;
import static io.kernelflux.stabilizer.Gate.S;
import static io.kernelflux.stabilizer.Gate.S_DAG;

import io.kernelflux.stabilizer.Gate;
import io.kernelflux.stabilizer.internal.circuit.Letters;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/** Every gate on one or two qubits in terms of {@link Local} gates and CX. */
final class Recipes {
  /**
   * Local gates on both qubits, then CX a number of times with the qubits trading roles each time,
   * then local gates again.
   */
  record Recipe(int beforeA, int beforeB, int cxCount, int afterA, int afterB) {
    private Recipe then(Gate onBoth) {
      int last = Local.of(onBoth);
      return new Recipe(
          beforeA, beforeB, cxCount, Local.product(afterA, last), Local.product(afterB, last));
    }

    /** The same gate between two uses of a change of basis that is its own inverse. */
    private Recipe inBasis(Gate change) {
      int first = Local.of(change);
      int a = Local.product(first, beforeA);
      int b = Local.product(first, beforeB);
      return new Recipe(a, b, cxCount, afterA, afterB).then(change);
    }
  }

  private static final Map<Gate, Recipe> ALL = new EnumMap<>(Gate.class);

  static {
    for (Gate gate : Gate.values()) {
      if (gate.kind() == Gate.Kind.UNITARY) {
        ALL.put(gate, derive(gate));
      }
    }
  }

  private Recipes() {}

  static Recipe of(Gate gate) {
    return Objects.requireNonNull(ALL.get(gate));
  }

  /** The local gate that trades a letter with Z. */
  static int tradingWithZ(int letter) {
    return Local.of(letter == Letters.X ? H : letter == Letters.Y ? H_YZ : I);
  }

  private static Recipe derive(Gate gate) {
    return switch (gate) {
      case II -> recipe(I, I, 0, I, I);
      case CX -> controlled(I, I);
      case CY -> controlled(I, H_XY);
      case CZ -> controlled(I, H);
      case XCX -> controlled(H, I);
      case XCY -> controlled(H, H_XY);
      case XCZ -> controlled(H, H);
      case YCX -> controlled(H_YZ, I);
      case YCY -> controlled(H_YZ, H_XY);
      case YCZ -> controlled(H_YZ, H);
      case SQRT_ZZ -> derive(Gate.CZ).then(S);
      case SQRT_ZZ_DAG -> derive(Gate.CZ).then(S_DAG);
      case SQRT_XX -> derive(Gate.SQRT_ZZ).inBasis(H);
      case SQRT_XX_DAG -> derive(Gate.SQRT_ZZ_DAG).inBasis(H);
      case SQRT_YY -> derive(Gate.SQRT_ZZ).inBasis(H_YZ);
      case SQRT_YY_DAG -> derive(Gate.SQRT_ZZ_DAG).inBasis(H_YZ);
      case SWAPCX -> recipe(I, I, 2, I, I);
      case CXSWAP -> derive(Gate.SWAPCX).inBasis(H);
      case CZSWAP -> recipe(H, I, 2, I, H);
      case ISWAP -> derive(Gate.CZSWAP).then(S);
      case ISWAP_DAG -> derive(Gate.CZSWAP).then(S_DAG);
      case SWAP -> recipe(I, I, 3, I, I);
      default -> recipe(gate, I, 0, I, I);
    };
  }

  /** CX, in the bases that take the control's Pauli to Z and the target's to X. */
  private static Recipe controlled(Gate control, Gate target) {
    return recipe(control, target, 1, control, target);
  }

  private static Recipe recipe(Gate beforeA, Gate beforeB, int cxCount, Gate afterA, Gate afterB) {
    return new Recipe(
        Local.of(beforeA), Local.of(beforeB), cxCount, Local.of(afterA), Local.of(afterB));
  }
}
