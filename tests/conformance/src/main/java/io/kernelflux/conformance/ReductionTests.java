package io.kernelflux.conformance;

import static io.kernelflux.ElementType.DOUBLE;
import static io.kernelflux.ElementType.FLOAT;
import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.conformance.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Reductions;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

interface ReductionTests extends OnDevice {
  String LENGTHS = "io.kernelflux.conformance.ReductionTests#awkwardLengths";

  /** Around a share, and around the lengths at which a pass is added. */
  static IntStream awkwardLengths() {
    return IntStream.of(1, 127, 129, 1024, 1025, 131_072, 131_073, 600_011);
  }

  @ParameterizedTest
  @MethodSource(LENGTHS)
  default void integerReductionsAreExact(int length) {
    Random random = new Random(length);
    int[] a = random.ints(length).toArray();
    int[] b = random.ints(length, -1 << 16, 1 << 16).toArray();
    long dot = IntStream.range(0, length).mapToLong(i -> (long) a[i] * b[i]).sum();

    assertReduces(upload(INT, a), upload(INT, b), widened(a, 0), dot);
    assertReduces(upload(LONG, widened(a, 3)), upload(LONG, widened(b, 0)), widened(a, 3), 8 * dot);
  }

  @ParameterizedTest
  @MethodSource(LENGTHS)
  default void realReductionsAreCloseAndRepeatable(int length) {
    double[] values = new Random(1).doubles(length, -1, 3).map(value -> (float) value).toArray();

    assertReducesWithin(1e-5, upload(FLOAT, narrowed(values)), values);
    assertReducesWithin(1e-13, upload(DOUBLE, values), values);
  }

  @Test
  default void onlyAReductionsResultHasToFitInALong() {
    Random random = new Random(1);
    long[] a = random.longs(4001, -Long.MAX_VALUE, Long.MAX_VALUE).toArray();
    long[] b = random.longs(4001).toArray();
    for (int i = 0; i < 2000; i++) {
      a[2000 + i] = -a[i];
      b[2000 + i] = b[i];
    }
    a[4000] = Long.MIN_VALUE;
    b[4000] = 1;
    DeviceBuffer<long[]> x = upload(LONG, a);

    assertThat(await(Reductions.sum(x))).isEqualTo(Long.MIN_VALUE);
    assertThat(await(Reductions.dot(x, upload(LONG, b)))).isEqualTo(Long.MIN_VALUE);
    assertThatThrownBy(Reductions.dot(x, x)::block).isInstanceOf(ArithmeticException.class);
    assertThatThrownBy(Reductions.sum(upload(LONG, new long[] {Long.MAX_VALUE, 1}))::block)
        .isInstanceOf(ArithmeticException.class)
        .hasMessageContaining("9223372036854775808");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 127, 128, 1999})
  default void aNaNAnywhereReducesToNaN(int position) {
    double[] values = new Random(1).doubles(2000).toArray();
    values[position] = Double.NaN;

    assertAllNaN(upload(DOUBLE, values));
    assertAllNaN(upload(FLOAT, narrowed(values)));
  }

  @Test
  default void aSumWithAnInfinityIsInfinite() {
    double[] values = new double[2000];
    values[5] = Double.NEGATIVE_INFINITY;

    assertThat(await(Reductions.sum(upload(DOUBLE, values)))).isEqualTo(values[5]);
  }

  @Test
  default void anEmptyBufferHasASumButNoExtremes() {
    DeviceBuffer<int[]> ints = upload(INT, new int[0]);
    DeviceBuffer<float[]> floats = upload(FLOAT, new float[0]);

    assertThat(await(Reductions.sum(ints))).isEqualTo(0L);
    assertThat(await(Reductions.dot(ints, ints))).isEqualTo(0L);
    assertThat(await(Reductions.dot(floats, floats))).isEqualTo(0.0);
    assertThatIllegalArgumentException()
        .isThrownBy(Reductions.min(floats)::block)
        .withMessage("An empty buffer has no minimum.");
  }

  @Test
  default void aDotProductNeedsEqualLengths() {
    assertThatIllegalArgumentException()
        .isThrownBy(Reductions.dot(upload(INT, new int[2]), upload(INT, new int[3]))::block)
        .withMessageContaining("2 and 3");
  }

  @Test
  default void aReductionSeesTheStepsBeforeItAndKeepsNoMemory() {
    Number total =
        await(
            device()
                .<Number>submit(
                    job -> {
                      DeviceBuffer<int[]> x = job.scratch(INT, 5000);
                      job.fill(x, 0, 5000, Integer.MAX_VALUE);
                      return Reductions.sum(job, x);
                    }));

    assertThat(total).isEqualTo(5000L * Integer.MAX_VALUE);
    assertThat(device().memory().used()).isZero();
  }

  private static <A> void assertReduces(
      DeviceBuffer<A> x, DeviceBuffer<A> y, long[] values, long dot) {
    var expected = Arrays.stream(values).summaryStatistics();
    assertThat(await(Reductions.sum(x))).isEqualTo(expected.getSum());
    assertThat(await(Reductions.min(x))).isEqualTo(expected.getMin());
    assertThat(await(Reductions.max(x))).isEqualTo(expected.getMax());
    assertThat(await(Reductions.dot(x, y))).isEqualTo(dot);
  }

  private static <A> void assertReducesWithin(double error, DeviceBuffer<A> x, double[] values) {
    var expected = Arrays.stream(values).summaryStatistics();
    double squares = Arrays.stream(values).map(value -> value * value).sum();
    assertThat((Double) await(Reductions.sum(x)))
        .isCloseTo(expected.getSum(), within(error * values.length))
        .isEqualTo(await(Reductions.sum(x)));
    assertThat((Double) await(Reductions.dot(x, x))).isCloseTo(squares, within(error * squares));
    assertThat(await(Reductions.min(x))).isEqualTo(expected.getMin());
    assertThat(await(Reductions.max(x))).isEqualTo(expected.getMax());
  }

  private static <A> void assertAllNaN(DeviceBuffer<A> x) {
    assertThat((Double) await(Reductions.sum(x))).isNaN();
    assertThat((Double) await(Reductions.dot(x, x))).isNaN();
    assertThat((Double) await(Reductions.min(x))).isNaN();
    assertThat((Double) await(Reductions.max(x))).isNaN();
  }

  private static long[] widened(int[] values, int shift) {
    return Arrays.stream(values).mapToLong(value -> (long) value << shift).toArray();
  }

  private static float[] narrowed(double[] values) {
    float[] floats = new float[values.length];
    for (int i = 0; i < values.length; i++) {
      floats[i] = (float) values[i];
    }
    return floats;
  }
}
