package io.kernelflux.qec.internal.distance;

import io.kernelflux.ConstantArray;
import io.kernelflux.ElementType;
import io.kernelflux.internal.host.Heap;
import io.kernelflux.stabilizer.Logicals;
import io.kernelflux.stabilizer.Tableau;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A basis of operators that commute with a code's checks, as the rows of a binary matrix. A row has
 * the planes of its operator, and then a tag with a bit for each logical operator of the basis. So
 * a sum of rows is a stabilizer exactly if its tag is 0.
 */
final class Basis {
  private static final int X = 0;
  private static final int Z = 1;

  /** 2 GiB, so that an index into the matrices of all searches is an int. */
  static final int MAX_WORDS = 1 << 28;

  final int qubits;
  final int rows;

  /** 1 for only the X bits or only the Z bits, and 2 for both. */
  final int planes;

  /** The longs of a plane, and of a whole row. */
  final int span;

  final int words;
  final ConstantArray<long[]> matrix;

  private final int firstPlane;

  private Basis(
      int qubits, List<long[]> stabilizers, List<long[]> logicals, int first, int planes) {
    this.qubits = qubits;
    this.planes = planes;
    firstPlane = first;
    rows = logicals.size() + stabilizers.size();
    span = (qubits + 63) / 64;
    words = planes * span + (logicals.size() + 63) / 64;
    long[] all = new long[rows * words];
    for (int row = 0; row < rows; row++) {
      boolean isLogical = row < logicals.size();
      long[] operator = isLogical ? logicals.get(row) : stabilizers.get(row - logicals.size());
      System.arraycopy(operator, first * span, all, row * words, planes * span);
      if (isLogical) {
        all[row * words + planes * span + row / 64] = 1L << row;
      }
    }
    matrix = ConstantArray.withoutCopy(ElementType.LONG, all);
  }

  /**
   * One basis, or two for a CSS code. Its lightest logical operator has only X or only Z, and each
   * kind is found much sooner alone.
   */
  static List<Basis> of(Logicals code) {
    int qubits = code.logicalX().qubits();
    int encoded = code.logicalX().rows();
    long words = ((long) qubits + encoded) * (2L * (qubits + encoded) / 64 + 3);
    if (words > MAX_WORDS) {
      throw new IllegalArgumentException(
          "A search's matrix takes at most 2 GiB, but that of a code of %s qubits may take %s MiB."
              .formatted(qubits, words >> 17));
    }
    if (!Heap.hasRoomFor(2 * Long.BYTES * words)) {
      throw new IllegalArgumentException(
          "The search of this code needs " + Heap.lackOfRoomFor(2 * Long.BYTES * words));
    }
    List<long[]> stabilizers = rowsOf(code.stabilizers()).toList();
    List<long[]> logicals = logicalsOf(code).toList();
    if (Stream.concat(stabilizers.stream(), logicals.stream())
        .anyMatch(row -> has(row, X) && has(row, Z))) {
      return List.of(new Basis(qubits, stabilizers, logicals, X, 2));
    }
    return Stream.of(X, Z)
        .map(plane -> new Basis(qubits, with(stabilizers, plane), with(logicals, plane), plane, 1))
        .toList();
  }

  /** The logical operators, each as its X words and then its Z words. */
  static Stream<long[]> logicalsOf(Logicals code) {
    return Stream.concat(rowsOf(code.logicalX()), rowsOf(code.logicalZ()));
  }

  /** The X words and the Z words of the operator whose planes begin at {@code from}. */
  long[] operator(long[] source, int from) {
    long[] operator = new long[2 * span];
    System.arraycopy(source, from, operator, firstPlane * span, planes * span);
    return operator;
  }

  private static Stream<long[]> rowsOf(Tableau tableau) {
    long[] packed = tableau.toPackedWords();
    int length = 2 * ((tableau.qubits() + 63) / 64);
    return IntStream.range(0, tableau.rows())
        .mapToObj(row -> Arrays.copyOfRange(packed, row * length, (row + 1) * length));
  }

  private static List<long[]> with(List<long[]> operators, int plane) {
    return operators.stream().filter(operator -> has(operator, plane)).toList();
  }

  private static boolean has(long[] operator, int plane) {
    int span = operator.length / 2;
    return Arrays.stream(operator, plane * span, (plane + 1) * span).anyMatch(word -> word != 0);
  }
}
