package io.kernelflux.conformance;

import static io.kernelflux.ElementType.DOUBLE;
import static io.kernelflux.ElementType.FLOAT;
import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.conformance.Kernels.affine;
import static io.kernelflux.conformance.Waits.await;
import static io.kernelflux.conformance.Waits.finish;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.abort;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.GroupFunction;
import io.kernelflux.Kernel;
import io.kernelflux.KernelCompileException;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reactor.test.StepVerifier;

interface KernelTests extends OnDevice {
  Kernel SCALARS =
      Kernel.of(
              """
              KERNEL void scalars(int i, long l, float f, double d, OUT(long) whole, OUT(double) real) {
                  whole[0] = i;
                  whole[1] = l;
                  whole[2] = LOWEST;
                  whole[3] = 1L << 40;
                  real[0] = f;
                  real[1] = d;
                  real[2] = THIRD;
              }
              """)
          .withLanes(1)
          .withConstants(Map.of("LOWEST", Long.MIN_VALUE, "THIRD", 1 / 3.0))
          .withJavaTwin(KernelTests::scalarsTwin);

  Kernel SUM =
      Kernel.of(
              """
              KERNEL void sum(IN(int) x, OUT(int) sums) {
                  SHARED(int, partial, LANES);
                  partial[LANE] = x[GROUP * LANES + LANE];
                  for (int span = LANES / 2; span > 0; span /= 2) {
                      BARRIER;
                      if (LANE < span) partial[LANE] += partial[LANE + span];
                  }
                  if (LANE == 0) sums[GROUP] = partial[0];
              }
              """)
          .withLanes(64)
          .withJavaTwin(KernelTests::sumTwin);

  @Test
  default void aKernelReachesEveryElement() {
    DeviceBuffer<int[]> x = ints(IntStream.range(0, 1001).toArray());

    finish(device().launch(affine(x, 3, -7)));

    assertThat(await(x.read())).isEqualTo(IntStream.range(0, 1001).map(i -> 3 * i - 7).toArray());
  }

  @Test
  default void scalarsAndConstantsArriveExactly() {
    DeviceBuffer<long[]> whole = upload(LONG, new long[4]);
    DeviceBuffer<double[]> real = upload(DOUBLE, new double[3]);

    finish(device().launch(SCALARS.groups(1).with(-1, Long.MAX_VALUE, 0.1f, 0.1, whole, real)));

    assertThat(await(whole.read())).containsExactly(-1, Long.MAX_VALUE, Long.MIN_VALUE, 1L << 40);
    assertThat(await(real.read())).containsExactly(0.1f, 0.1, 1 / 3.0);

    finish(device().launch(SCALARS.groups(1).with(0, -2, 0f, 0.1f, whole, real)));

    assertThat(await(whole.read(1, 1))).as("a widened int").containsExactly(-2);
    assertThat(await(real.read(1, 1))).as("a widened float").containsExactly(0.1f);
  }

  @Test
  default void lanesShareMemoryWithinTheirGroup() {
    int groups = 300;
    DeviceBuffer<int[]> x = ints(IntStream.range(0, 64 * groups).toArray());
    DeviceBuffer<int[]> sums = ints(new int[groups]);

    finish(device().launch(SUM.groups(groups).with(x, sums)));

    assertThat(await(sums.read()))
        .isEqualTo(IntStream.range(0, groups).map(group -> 4096 * group + 2016).toArray());
  }

  @Test
  default void theLargestGroupRunsUnlessItsLimitIsNamed() {
    DeviceBuffer<int[]> count = ints(0);
    Kernel each =
        Kernel.of("KERNEL void each(INOUT(int) count) { BARRIER; atomicAdd(count, 0, 1); }")
            .withLanes(1024)
            .withJavaTwin(group -> group.array("count", INT)[0] += 1024);

    try {
      finish(device().launch(each.groups(1).with(count)));
    } catch (KernelCompileException refusal) {
      assertThat(refusal).hasMessageContaining("needs 1024 lanes");
      abort(refusal.getMessage());
    }

    assertThat(await(count.read())).containsExactly(1024);
  }

  @Test
  default void aLaunchOfNoGroupsOrOnNoElementsDoesNothing() {
    DeviceBuffer<int[]> x = ints(1);

    finish(device().launch(Kernels.AFFINE.groups(0).with(1, 0, 0, x)));
    finish(device().launch(affine(ints(), 0, 0)));

    assertThat(await(x.read())).containsExactly(1);
  }

  @Test
  default void outsideALoopTheIterationIsZeroAndStopDoesNothing() {
    DeviceBuffer<int[]> clock = ints(0, 9);

    finish(device().launch(Kernels.tick(clock, 0)).repeat(1).then());

    assertThat(await(clock.read())).containsExactly(2, 0);
  }

  @Test
  default void wrongArgumentsAreRefusedByName() {
    DeviceBuffer<int[]> x = ints(1);
    Kernel.Grid sum = SUM.groups(1);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> sum.with(x))
        .withMessageContaining("takes 2 arguments");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> sum.with(x, upload(FLOAT, new float[1])))
        .withMessageContainingAll("OUT(int) sums", "1 float");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> sum.with(x, x))
        .withMessageContainingAll("IN(int) x", "OUT(int) sums");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Kernels.AFFINE.groups(1).with(1L, 1, 1, x))
        .withMessageContainingAll("int n", "Long");
  }

  @Test
  default void aKernelThatDoesNotCompileIsNamedAndHarmsNothing() {
    DeviceBuffer<int[]> x = ints(1);
    Kernel broken = Kernel.of("KERNEL void broken(OUT(int) x) {\n x[LANE] = undeclared;\n}");

    StepVerifier.create(device().launch(broken.groups(1).with(x)))
        .verifyErrorSatisfies(
            error ->
                assertThat(error)
                    .isInstanceOf(KernelCompileException.class)
                    .hasMessageContaining("broken"));

    assertThat(await(x.read())).containsExactly(1);
  }

  private static void scalarsTwin(GroupFunction.Group group) {
    long[] whole = group.array("whole", LONG);
    double[] real = group.array("real", DOUBLE);
    whole[0] = group.scalar("i").longValue();
    whole[1] = group.scalar("l").longValue();
    whole[2] = Long.MIN_VALUE;
    whole[3] = 1L << 40;
    real[0] = group.scalar("f").doubleValue();
    real[1] = group.scalar("d").doubleValue();
    real[2] = 1 / 3.0;
  }

  private static void sumTwin(GroupFunction.Group group) {
    int first = 64 * group.index();
    group.array("sums", INT)[group.index()] =
        Arrays.stream(group.array("x", INT), first, first + 64).sum();
  }
}
