package io.kernelflux.stabilizer.internal.simulation;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.stabilizer.internal.simulation.Layout.BAND_WORDS;
import static io.kernelflux.stabilizer.internal.simulation.Program.QUBIT_BITS;
import static io.kernelflux.stabilizer.internal.simulation.Program.QUBIT_MASK;

import io.kernelflux.GroupFunction.Group;

/** The twin of {@code apply-gates.kernel}: a group takes a band, which stays in its cache. */
final class ApplyGates {
  private static final BandMath MATH = BandMath.CHOSEN;

  private final int[] operations;
  private final int[] latest;
  private final long[] columns;
  private final int band;
  private final int exponents;

  private ApplyGates(Group group) {
    int qubits = group.scalar("qubits").intValue();
    operations = group.array("operations", INT);
    latest = group.array("latest", INT);
    columns = group.array("columns", LONG);
    band = Layout.wordAt(qubits, 0, group.index() * BAND_WORDS);
    exponents = at(qubits);
  }

  static void run(Group group) {
    ApplyGates gates = new ApplyGates(group);
    int[] agenda = group.array("agenda", INT);
    for (int layer = 0; layer < agenda[Layout.LAYER_COUNT]; layer++) {
      int end = agenda[Layout.LAYERS + 2 * layer + 1];
      gates.apply(gates.applyBareCx(agenda[Layout.LAYERS + 2 * layer], end), end);
    }
  }

  /**
   * Applies the bare CX gates that begin a layer, and returns where they end. In a loop of their
   * own they cost no more than testing whether they are needed.
   */
  private int applyBareCx(int from, int to) {
    int op = from;
    for (; op < to && Program.isBareCx(operations[2 * op], operations[2 * op + 1]); op++) {
      MATH.cx(
          columns, at(operations[2 * op] & QUBIT_MASK), at(operations[2 * op + 1] & QUBIT_MASK));
    }
    return op;
  }

  private void apply(int from, int to) {
    for (int op = from; op < to; op++) {
      int first = operations[2 * op];
      int second = operations[2 * op + 1];
      int a = at(first & QUBIT_MASK);
      if (second >= 0) {
        int b = at(second & QUBIT_MASK);
        // Local circuits leave most of a band empty.
        if (!MATH.isIdentity(columns, a) || !MATH.isIdentity(columns, b)) {
          local(a, first >> QUBIT_BITS);
          local(b, second >> QUBIT_BITS);
          MATH.cx(columns, a, b);
        }
      } else if (second == Program.ALONE) {
        local(a, first >> QUBIT_BITS);
      } else if (latest[first & QUBIT_MASK] != 0) {
        MATH.negate(columns, a + BAND_WORDS, exponents);
      }
    }
  }

  private void local(int at, int gate) {
    switch (gate) {
      case Local.IDENTITY -> {}
      case Local.HADAMARD -> MATH.hadamard(columns, at, exponents);
      case Local.X_TO_Y -> MATH.toY(columns, at, at + BAND_WORDS, exponents);
      case Local.Z_TO_Y -> MATH.toY(columns, at + BAND_WORDS, at, exponents);
      default -> anyLocal(at, gate);
    }
  }

  private void anyLocal(int at, int gate) {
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

  private int at(int qubit) {
    return band + 2 * BAND_WORDS * qubit;
  }
}
