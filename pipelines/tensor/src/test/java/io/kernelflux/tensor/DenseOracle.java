package io.kernelflux.tensor;

import static io.kernelflux.tensor.Fixtures.assertClose;
import static io.kernelflux.tensor.ScalarType.COMPLEX128;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Plain complex arrays, and the textbook operations on them. */
record DenseOracle(List<Integer> shape, double[] data) {
  static DenseOracle of(SymmetricTensor tensor) {
    DenseArray dense = tensor.withScalarType(COMPLEX128).toDense();
    return new DenseOracle(dense.shape(), dense.data());
  }

  int size() {
    return data.length / 2;
  }

  /** Axis k of the result is axis {@code order[k]} of this. */
  DenseOracle permuted(List<Integer> order) {
    List<Integer> newShape = order.stream().map(shape::get).toList();
    int[] strides = order.stream().mapToInt(this::stride).toArray();
    double[] moved = new double[data.length];
    for (int to = 0; to < size(); to++) {
      int from = 0;
      for (int k = 0, rest = to; k < strides.length; rest /= newShape.get(k++)) {
        from += rest % newShape.get(k) * strides[k];
      }
      System.arraycopy(data, 2 * from, moved, 2 * to, 2);
    }
    return new DenseOracle(newShape, moved);
  }

  DenseOracle conjugated() {
    double[] values = data.clone();
    Arrays.setAll(values, i -> i % 2 == 0 ? data[i] : -data[i]);
    return new DenseOracle(shape, values);
  }

  /** Changes the sign wherever both indices are odd. */
  DenseOracle signed(int one, boolean[] oddOfOne, int other, boolean[] oddOfOther) {
    int[] strides = {stride(one), stride(other)};
    double[] values = data.clone();
    for (int i = 0; i < values.length; i++) {
      if (oddOfOne[i / 2 / strides[0] % oddOfOne.length]
          && oddOfOther[i / 2 / strides[1] % oddOfOther.length]) {
        values[i] = -values[i];
      }
    }
    return new DenseOracle(shape, values);
  }

  /** Joins this array's last axes with as many first ones of the other. */
  DenseOracle times(DenseOracle other, int joined) {
    int rows = stride(shape.size() - joined);
    int depth = other.stride(joined);
    int columns = other.size() / depth;
    double[] product = new double[2 * rows * columns];
    for (int at = 0; at < rows * columns; at++) {
      for (int k = 0; k < depth; k++) {
        Complex term = get(at % rows + rows * k).times(other.get(k + depth * (at / rows)));
        product[2 * at] += term.re();
        product[2 * at + 1] += term.im();
      }
    }
    Stream<Integer> open = shape.stream().limit(shape.size() - joined);
    return new DenseOracle(
        Stream.concat(open, other.shape.stream().skip(joined)).toList(), product);
  }

  /** Joins the last {@code joined} axes with as many before them. */
  DenseOracle traced(int joined) {
    int open = shape.size() - 2 * joined;
    int kept = stride(open);
    int diagonal = stride(open + joined) / kept;
    double[] sums = new double[2 * kept];
    for (int i = 0; i < sums.length; i++) {
      for (int k = 0; k < diagonal; k++) {
        sums[i] += data[i + 2 * kept * (k + diagonal * k)];
      }
    }
    return new DenseOracle(shape.subList(0, open), sums);
  }

  void assertIs(SymmetricTensor tensor) {
    DenseOracle actual = of(tensor);
    assertThat(actual.shape).isEqualTo(shape);
    assertClose(actual.data, data);
  }

  private Complex get(int index) {
    return new Complex(data[2 * index], data[2 * index + 1]);
  }

  private int stride(int axis) {
    return shape.stream().limit(axis).reduce(1, (a, b) -> a * b);
  }
}
