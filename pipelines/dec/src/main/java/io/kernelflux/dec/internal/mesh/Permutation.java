package io.kernelflux.dec.internal.mesh;

import java.util.stream.IntStream;

/**
 * New numbers for the simplices of one dimension.
 *
 * @param oldNumbers by the new number
 * @param newNumbers by the old number
 */
@SuppressWarnings("ArrayRecordComponent") // Tables are shared, and compared by identity.
public record Permutation(int[] oldNumbers, int[] newNumbers) {
  static Permutation of(int[] oldNumbers) {
    int[] newNumbers = new int[oldNumbers.length];
    for (int i = 0; i < oldNumbers.length; i++) {
      newNumbers[oldNumbers[i]] = i;
    }
    return new Permutation(oldNumbers, newNumbers);
  }

  public Permutation inverse() {
    return new Permutation(/* oldNumbers= */ newNumbers, /* newNumbers= */ oldNumbers);
  }

  /** Returns values in the new order. Each simplex has equally many. */
  public double[] apply(double[] values) {
    int width = values.length / oldNumbers.length;
    double[] moved = new double[values.length];
    for (int i = 0; i < oldNumbers.length; i++) {
      for (int j = 0; j < width; j++) {
        moved[width * i + j] = values[width * oldNumbers[i] + j];
      }
    }
    return moved;
  }

  /** Returns the old index of each of so many values. */
  public int[] sources(int values) {
    int width = values / oldNumbers.length;
    return IntStream.range(0, values).map(i -> width * oldNumbers[i / width] + i % width).toArray();
  }

  /** Returns tuples of faces in the new order, with the faces' new numbers. */
  int[] apply(int[] tuples, Permutation faces) {
    int width = tuples.length / oldNumbers.length;
    int[] moved = new int[tuples.length];
    for (int i = 0; i < oldNumbers.length; i++) {
      for (int j = 0; j < width; j++) {
        moved[width * i + j] = faces.newNumbers[tuples[width * oldNumbers[i] + j]];
      }
    }
    return moved;
  }
}
