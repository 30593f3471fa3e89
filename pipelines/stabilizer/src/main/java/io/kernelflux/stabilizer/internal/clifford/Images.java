package io.kernelflux.stabilizer.internal.clifford;

import io.kernelflux.stabilizer.Gate;
import io.kernelflux.stabilizer.Instruction;
import io.kernelflux.stabilizer.Operation;
import io.kernelflux.stabilizer.PauliProduct;
import io.kernelflux.stabilizer.Repeat;
import io.kernelflux.stabilizer.Target;
import io.kernelflux.stabilizer.internal.PackedRows;
import io.kernelflux.stabilizer.internal.circuit.Letters;
import io.kernelflux.stabilizer.internal.text.SizeLimits;
import java.util.Arrays;
import java.util.List;

/**
 * A Clifford operator U under construction: row 2q is the image of X on qubit q, and row 2q + 1
 * that of Z. A gate that comes before U only multiplies rows together, so that is how U is built.
 */
public final class Images {
  private final PackedRows rows;
  private final int words;

  /** Room for the new images of a gate's generators. */
  private final PackedRows scratch;

  private Images(PackedRows rows) {
    this.rows = rows;
    this.words = PackedRows.wordsFor(rows.qubits());
    this.scratch = new PackedRows(rows.qubits(), new long[8 * words], new int[4]);
  }

  public static Images identity(int qubits) {
    PackedRows rows = SizeLimits.allocate((int) Math.min(2L * qubits, Integer.MAX_VALUE), qubits);
    for (int row = 0; row < rows.rows(); row++) {
      rows.set(row, row % 2, row / 2);
    }
    return new Images(rows);
  }

  /** Works on these very arrays. */
  public static Images of(PackedRows rows) {
    return new Images(rows);
  }

  public PackedRows rows() {
    return rows;
  }

  /** Returns U P U^-1 for each row P. */
  public PackedRows apply(PackedRows paulis) {
    PackedRows images =
        paulis.rows() == 0 ? paulis : SizeLimits.allocate(paulis.rows(), rows.qubits());
    for (int row = 0; row < paulis.rows(); row++) {
      images.phases()[row] = paulis.phases()[row];
      for (int word = 0; word < words; word++) {
        long x = paulis.words()[2 * row * words + word];
        long z = paulis.words()[(2 * row + 1) * words + word];
        for (long left = x | z; left != 0; left &= left - 1) {
          int bit = Long.numberOfTrailingZeros(left);
          multiplyByImage(
              images, row, word * Long.SIZE + bit, (int) ((x >>> bit & 1) | (z >>> bit & 1) << 1));
        }
      }
    }
    return images;
  }

  /** U keeps commutators, which gives the inverse's letters. Its signs are those that U undoes. */
  public PackedRows inverse() {
    PackedRows inverse = SizeLimits.allocate(rows.rows(), rows.qubits());
    for (int row = 0; row < rows.rows(); row++) {
      for (int column = 0; column < rows.rows(); column++) {
        if (has(row, column % 2, column / 2)) {
          inverse.set(column ^ 1, 1 - row % 2, row / 2);
        }
      }
    }
    System.arraycopy(apply(inverse).phases(), 0, inverse.phases(), 0, rows.rows());
    return inverse;
  }

  /** Puts a unitary circuit before U. */
  public void prepend(List<Instruction> circuit) {
    for (int at = circuit.size() - 1; at >= 0; at--) {
      if (circuit.get(at) instanceof Repeat repeat) {
        prepend(repeat);
      } else if (circuit.get(at) instanceof Operation operation && operation.gate().isUnitary()) {
        prepend(operation);
      }
    }
  }

  /** Puts a gate on one or two qubits before U. For one qubit, b is unused. */
  void prepend(Gate gate, int a, int b) {
    int generators = 2 * gate.qubits();
    for (int generator = 0; generator < generators; generator++) {
      int image = gate.image(1 << generator);
      if (image != 1 << generator) {
        clear(generator, image >= Gate.MINUS ? 2 : 0);
        multiplyByImage(scratch, generator, a, image & Letters.Y);
        multiplyByImage(scratch, generator, b, image >> 2 & Letters.Y);
      }
    }
    for (int generator = 0; generator < generators; generator++) {
      if (gate.image(1 << generator) != 1 << generator) {
        int row = 2 * (generator < 2 ? a : b) + generator % 2;
        System.arraycopy(
            scratch.words(), 2 * generator * words, rows.words(), 2 * row * words, 2 * words);
        rows.phases()[row] = scratch.phases()[generator];
      }
    }
  }

  /** Whether a row has a bit: side 0 is x, and 1 is z. */
  boolean has(int row, int side, int qubit) {
    return (rows.words()[(2 * row + side) * words + qubit / Long.SIZE] >>> qubit & 1) != 0;
  }

  /** Squaring costs about as many products of rows as there are pairs of qubits. */
  private void prepend(Repeat repeat) {
    int qubits = rows.qubits();
    if (repeat.times() <= (long) qubits * qubits) {
      for (long pass = 0; pass < repeat.times(); pass++) {
        prepend(repeat.body());
      }
      return;
    }
    Images power = identity(qubits);
    power.prepend(repeat.body());
    for (long left = repeat.times(); left > 0; left /= 2) {
      if (left % 2 == 1) {
        PackedRows both = apply(power.rows);
        System.arraycopy(both.words(), 0, rows.words(), 0, both.words().length);
        System.arraycopy(both.phases(), 0, rows.phases(), 0, both.rows());
      }
      power = new Images(power.apply(power.rows));
    }
  }

  private void prepend(Operation operation) {
    Gate gate = operation.gate();
    if (gate.kind() == Gate.Kind.PRODUCT_ROOT) {
      List<PauliProduct> products = operation.products();
      for (int at = products.size() - 1; at >= 0; at--) {
        prependRoot(products.get(at), gate == Gate.SPP_DAG);
      }
      return;
    }
    for (int at = operation.size() - gate.qubits(); at >= 0; at -= gate.qubits()) {
      int a = operation.target(at);
      int b = operation.target(at + gate.qubits() - 1);
      if (Target.isQubit(a) && Target.isQubit(b)) {
        prepend(gate, a, b);
      }
    }
  }

  /** The root of P takes a Pauli Q that anticommutes with it to i Q P. */
  private void prependRoot(PauliProduct product, boolean inverse) {
    clear(0, inverse == product.negated() ? 1 : 3);
    for (int k = 0; k < product.size(); k++) {
      multiplyByImage(scratch, 0, product.qubit(k), product.letter(k));
    }
    for (int k = 0; k < product.size(); k++) {
      for (int side = 0; side < 2; side++) {
        if (product.letter(k) != 1 << side) {
          multiply(rows, 2 * product.qubit(k) + side, scratch, 0);
        }
      }
    }
  }

  private void clear(int scratchRow, int phase) {
    Arrays.fill(scratch.words(), 2 * scratchRow * words, 2 * (scratchRow + 1) * words, 0);
    scratch.phases()[scratchRow] = phase;
  }

  /** Multiplies a row from the right by the image of a letter. Y is i X Z. */
  private void multiplyByImage(PackedRows into, int row, int qubit, int letter) {
    into.phases()[row] += letter == Letters.Y ? 1 : 0;
    for (int side = 0; side < 2; side++) {
      if ((letter >> side & 1) != 0) {
        multiply(into, row, rows, 2 * qubit + side);
      }
    }
  }

  /** Each qubit where the two anticommute gives i or -i, counted in two bits for each position. */
  private void multiply(PackedRows into, int row, PackedRows factors, int factor) {
    long[] left = into.words();
    long[] right = factors.words();
    int to = 2 * row * words;
    int from = 2 * factor * words;
    long ones = 0;
    long twos = 0;
    for (int word = 0; word < words; word++) {
      long xz = left[to + word] & right[from + words + word];
      long anticommuting = xz ^ (left[to + words + word] & right[from + word]);
      long x = left[to + word] ^ right[from + word];
      long z = left[to + words + word] ^ right[from + words + word];
      left[to + word] = x;
      left[to + words + word] = z;
      twos ^= (ones ^ x ^ z ^ xz) & anticommuting;
      ones ^= anticommuting;
    }
    int gained = factors.phases()[factor] + Long.bitCount(ones) + 2 * Long.bitCount(twos);
    into.phases()[row] = (into.phases()[row] + gained) & 3;
  }
}
