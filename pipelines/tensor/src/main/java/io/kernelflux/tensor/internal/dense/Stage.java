package io.kernelflux.tensor.internal.dense;

import io.kernelflux.tensor.Complex;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.Pointer;

/**
 * Native memory for one matrix, which grows as needed. BLAS cannot work on a Java array in place,
 * and given one, JNI would copy all of it in and out again.
 */
final class Stage {
  private static final int CACHE_LINE = 64;

  private DoubleBuffer doubles = DoubleBuffer.allocate(0);
  private FloatBuffer floats = FloatBuffer.allocate(0);
  private DoublePointer doublePointer = new DoublePointer();
  private FloatPointer floatPointer = new FloatPointer();

  DoublePointer doubles() {
    return doublePointer;
  }

  FloatPointer floats() {
    return floatPointer;
  }

  /** Makes room for that many numbers of either precision. What it held may be lost. */
  void reserve(int numbers) {
    if (numbers > doubles.capacity()) {
      int bytes = Double.BYTES * 2 * Integer.highestOneBit(Math.max(1, numbers - 1));
      ByteBuffer memory =
          ByteBuffer.allocateDirect(bytes + 2 * CACHE_LINE)
              .alignedSlice(CACHE_LINE)
              .order(ByteOrder.nativeOrder());
      doubles = memory.asDoubleBuffer();
      floats = memory.asFloatBuffer();
      doublePointer = new DoublePointer(doubles);
      floatPointer = new FloatPointer(floats);
    }
  }

  /** Holds one complex number. */
  Pointer load(Complex number, boolean single) {
    reserve(2);
    if (single) {
      floats.put(0, (float) number.re()).put(1, (float) number.im());
    } else {
      doubles.put(0, number.re()).put(1, number.im());
    }
    return doublePointer;
  }

  /** Holds a matrix with its columns adjacent, and made complex if {@code parts} is 2. */
  void load(Window from, int rows, int columns, int parts) {
    reserve(parts * rows * columns);
    if (from.parts < parts) {
      loadAsComplex(from, rows, columns);
      return;
    }
    int together = from.hasAdjacentColumns(rows) ? columns : 1;
    for (int column = 0; column < columns; column += together) {
      int at = parts * rows * column;
      if (from.numbers instanceof double[] array) {
        doubles.put(at, array, from.start(column), parts * rows * together);
      } else {
        floats.put(at, (float[]) from.numbers, from.start(column), parts * rows * together);
      }
    }
  }

  void store(Window to, int rows, int columns) {
    int together = to.hasAdjacentColumns(rows) ? columns : 1;
    for (int column = 0; column < columns; column += together) {
      int at = to.parts * rows * column;
      if (to.numbers instanceof double[] array) {
        doubles.get(at, array, to.start(column), to.parts * rows * together);
      } else {
        floats.get(at, (float[]) to.numbers, to.start(column), to.parts * rows * together);
      }
    }
  }

  private void loadAsComplex(Window from, int rows, int columns) {
    for (int column = 0; column < columns; column++) {
      int start = from.start(column);
      for (int row = 0; row < rows; row++) {
        int at = 2 * (row + rows * column);
        if (from.numbers instanceof double[] array) {
          doubles.put(at, array[start + row]).put(at + 1, 0);
        } else {
          floats.put(at, ((float[]) from.numbers)[start + row]).put(at + 1, 0);
        }
      }
    }
  }
}
