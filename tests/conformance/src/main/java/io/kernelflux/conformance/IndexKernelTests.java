package io.kernelflux.conformance;

import static io.kernelflux.ElementType.DOUBLE;
import static io.kernelflux.ElementType.FLOAT;
import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.conformance.Waits.PATIENCE;
import static io.kernelflux.conformance.Waits.await;
import static io.kernelflux.conformance.Waits.finish;
import static java.lang.Integer.MAX_VALUE;
import static java.lang.Integer.MIN_VALUE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Kernel;
import io.kernelflux.KernelCompileException;
import io.kernelflux.Recording;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reactor.test.StepVerifier;

/** One source, with no Java twin, gives the same results on every device. */
interface IndexKernelTests extends OnDevice {
  Kernel ADD_INDEX =
      Kernel.of("KERNEL void addIndex(int scale, INOUT(int) x) { x[INDEX] += scale * INDEX + 1; }");

  Kernel MATHS =
      Kernel.of(
              """
          FUNCTION REAL at(IN(REAL) values, int i) { return values[i]; }
          KERNEL void maths(IN(REAL) x, OUT(REAL) y) {
              REAL v = at(x, 0);
              ARRAY(REAL, all, COUNT);
              all[0] = sqrt(v); all[1] = exp(v); all[2] = log(v); all[3] = sin(v); all[4] = cos(v);
              all[5] = pow(v, real(1.5)); all[6] = fabs(-v); all[7] = floor(v);
              all[8] = fma(v, v, real(1)); all[9] = min(v, real(1)); all[10] = max(v, real(1));
              y[INDEX] = all[INDEX];
          }""")
          .withConstants(Map.of("COUNT", 11));

  @Test
  default void anIndexKernelRunsEachIndexOnceAndNoOther() {
    for (int count : new int[] {0, 1, 255, 256, 257, 2047, 4097, 100_003}) {
      DeviceBuffer<int[]> x = ints(new int[count + 300]);

      finish(device().launch(ADD_INDEX.over(count).with(2, x)));

      assertThat(await(x.read()))
          .isEqualTo(IntStream.range(0, count + 300).map(i -> i < count ? 2 * i + 1 : 0).toArray());
    }
  }

  @Test
  default void theMathsFunctionsWorkInBothPrecisions() {
    double v = 2.25;
    double[] expected = {
      1.5, Math.exp(v), Math.log(v), Math.sin(v), Math.cos(v), 3.375, v, 2, 6.0625, 1, v
    };
    DeviceBuffer<double[]> doubles = upload(DOUBLE, new double[11]);
    DeviceBuffer<float[]> floats = upload(FLOAT, new float[11]);
    Kernel single = MATHS.withPrecision(FLOAT);

    finish(device().launch(MATHS.over(11).with(upload(DOUBLE, new double[] {v}), doubles)));
    finish(device().launch(single.over(11).with(upload(FLOAT, new float[] {2.25f}), floats)));

    float[] rounded = await(floats.read());
    assertThat(await(doubles.read())).containsExactly(expected, within(1e-13));
    assertThat(IntStream.range(0, 11).mapToDouble(i -> rounded[i]).toArray())
        .containsExactly(expected, within(1e-5));
  }

  @Test
  default void longsHaveSixtyFourBitsAndShiftWithoutSign() {
    Kernel bits =
        Kernel.of(
                """
                KERNEL void bits(long v, OUT(long) y) {
                    int i = INDEX;
                    y[i] = i == 0 ? ushr(v, 60) : i == 1 ? popcount(v) : i == 2 ? ctz(v)
                        : i == 3 ? 1L << 40 : BIG;
                }""")
            .withConstants(Map.of("BIG", Long.MIN_VALUE + 1));
    DeviceBuffer<long[]> y = upload(LONG, new long[5]);

    finish(device().launch(bits.over(5).with(-1L << 35, y)));

    assertThat(await(y.read())).containsExactly(15, 29, 35, 1L << 40, Long.MIN_VALUE + 1);
  }

  @Test
  default void aKernelMayBeNamedLikeAFunctionOfOpenCl() {
    Kernel step = Kernel.of("KERNEL void step(OUT(int) x) { x[INDEX] = 5; }");
    DeviceBuffer<int[]> x = ints(0);

    finish(device().launch(step.over(1).with(x)));

    assertThat(await(x.read())).containsExactly(5);
  }

  @Test
  default void whereCAndJavaWouldDifferAllDevicesAgree() {
    Kernel norm =
        Kernel.of(
            """
            KERNEL void norm(IN(int) f, OUT(int) kernel) {
                int half = (int) 4.f;
                int local = 0, signed = f[0];
                while (local < signed) ++local;
                kernel[INDEX] = INDEX == 0 ? (local ^ 0x9E3779B9) >> half : ushr(0x80000000, half);
            }""");
    DeviceBuffer<int[]> results = ints(0, 0);

    finish(device().launch(norm.over(2).with(ints(3), results)));

    assertThat(await(results.read())).containsExactly((3 ^ 0x9E3779B9) >> 4, 0x80000000 >>> 4);
  }

  @Test
  default void atomicsLoseNoUpdate() {
    Kernel atomics =
        Kernel.of(
            """
            KERNEL void atomics(INOUT(int) x) {
                int i = INDEX;
                atomicAdd(x, 0, 1); atomicMin(x, 1, -i); atomicMax(x, 2, i);
                atomicOr(x, 3, 1 << i % 20); atomicXor(x, 4, i);
            }""");
    DeviceBuffer<int[]> x = ints(new int[5]);

    finish(device().launch(atomics.over(50_001).with(x)));

    assertThat(await(x.read())).containsExactly(50_001, -50_000, 50_000, (1 << 20) - 1, 50_000);
  }

  @Test
  default void aCompileErrorNamesTheUsersLineAndHarmsNothing() {
    Kernel broken =
        Kernel.of(
            "/* two\r\nlines */ KERNEL void\r\nbroken(OUT(int) x) {\r\n x[INDEX] = absent;\r\n}");
    DeviceBuffer<int[]> x = ints(7);

    StepVerifier.create(device().launch(broken.over(1).with(x)))
        .expectErrorSatisfies(
            error ->
                assertThat(error)
                    .isInstanceOf(KernelCompileException.class)
                    .hasMessageFindingMatch("(?s)kernel[:(]4.*absent"))
        .verify(PATIENCE);

    assertThat(await(x.read())).containsExactly(7);
  }

  @Test
  default void aRecordingRunsItsLaunchesInOrderAtEachReplay() {
    Kernel twice = Kernel.of("KERNEL void twice(INOUT(int) x) { x[INDEX] *= 2; }");
    DeviceBuffer<int[]> x = ints(0, 0);
    Recording recording = Recording.of(ADD_INDEX.over(2).with(1, x), twice.over(2).with(x));
    long before = device().statistics().launches();

    finish(device().replay(recording).repeat(3).then());

    assertThat(await(x.read())).containsExactly(30, 60);
    assertThat(device().statistics().launches() - before).isEqualTo(8);
  }

  /** A processor makes the bounds of its loop from such tests. */
  @Test
  default void aGuardAdmitsExactlyItsIndices() {
    Kernel guarded =
        Kernel.of(
            """
            KERNEL void guarded(int low, int high, INOUT(int) ran) {
                int i = INDEX, x = INDEX_X, y = INDEX_Y;
                if (x < low || high < x || i <= 3 || y == 1) return;
                if (INDEX >= 1000) return;
                if (y - 3 <= x && i > low && 298 > x && i <= 2147483647 && x < i) ran[i]++;
            }""");
    for (int[] ends :
        new int[][] {{1, 260}, {0, MAX_VALUE}, {MIN_VALUE, 7}, {MAX_VALUE, MIN_VALUE}}) {
      DeviceBuffer<int[]> ran = ints(new int[1200]);
      IntPredicate admitted =
          i -> i % 300 >= ends[0] && i % 300 <= Math.min(ends[1], 297) && i >= 600 && i < 1000;

      finish(device().launch(guarded.over(300, 4).with(ends[0], ends[1], ran)));

      assertThat(await(ran.read()))
          .isEqualTo(IntStream.range(0, 1200).map(i -> admitted.test(i) ? 1 : 0).toArray());
    }
  }

  /** As one nested expression, so many bounds would crash PoCL's compiler. */
  @Test
  default void aKernelMayBeginWithHundredsOfGuards() {
    String guards = "if (INDEX < low) return;\n".repeat(300);
    Kernel guarded =
        Kernel.of("KERNEL void guarded(int low, INOUT(int) ran) { " + guards + "ran[INDEX]++; }");
    DeviceBuffer<int[]> ran = ints(new int[4]);

    finish(device().launch(guarded.over(4).with(2, ran)));

    assertThat(await(ran.read())).containsExactly(0, 0, 1, 1);
  }
}
