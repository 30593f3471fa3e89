package io.kernelflux.opencl.internal;

import static io.kernelflux.opencl.internal.TestDevice.code;
import static io.kernelflux.opencl.internal.TestDevice.range;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.kernelflux.ElementType;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PreludeTest {
  @RegisterExtension final TestDevice device = new TestDevice();

  @ParameterizedTest
  @ValueSource(longs = {0, 1, -1, 96, 1L << 31, 1L << 32, Long.MIN_VALUE, 0x1234_5678_9abc_def0L})
  void bitFunctionsAgreeWithJava(long wide) {
    int narrow = (int) wide;
    Program program =
        device.compile(
            code(
                1,
                """
        KERNEL void test(int narrow, long wide, OUT(long) out) {
          out[0] = popcount(narrow); out[1] = ctz(narrow); out[2] = ushr(narrow, 3);
          out[3] = popcount(wide);   out[4] = ctz(wide);   out[5] = ushr(wide, 35);
        }"""));
    Memory out = device.allocate(ElementType.LONG, 6);

    device.run(program, 1, narrow, wide, out);

    assertThat(device.download(ElementType.LONG, out, 6))
        .containsExactly(
            Integer.bitCount(narrow),
            Integer.numberOfTrailingZeros(narrow),
            narrow >>> 3,
            Long.bitCount(wide),
            Long.numberOfTrailingZeros(wide),
            wide >>> 35);
  }

  @Test
  void lanesShareMemoryAcrossABarrier() {
    Program reverse =
        device.compile(
            code(
                4,
                """
        KERNEL void test(IN(int) in, OUT(int) out) {
          SHARED(int, tile, LANES);
          tile[LANE] = in[GROUP * LANES + LANE];
          BARRIER;
          out[(GROUPS - 1 - GROUP) * LANES + LANE] = tile[LANES - 1 - LANE];
        }"""));
    Memory out = device.allocate(ElementType.INT, 8);

    device.run(reverse, 2, device.upload(range(1, 2, 3, 4, 5, 6, 7, 8)), out);

    assertThat(device.download(ElementType.INT, out, 8)).containsExactly(8, 7, 6, 5, 4, 3, 2, 1);
  }

  @Test
  void atomicsCombineEveryLaneOfEveryGroup() {
    Program program =
        device.compile(
            code(
                32,
                """
        KERNEL void test(INOUT(int) x) {
          int i = GROUP * LANES + LANE + 1;
          atomicAdd(x, 0, i); atomicMin(x, 1, -i); atomicMax(x, 2, i);
          atomicOr(x, 3, i);  atomicXor(x, 4, i);
        }"""));
    Memory x = device.upload(range(0, 0, -1, 0, 0));

    device.run(program, 8, x);

    assertThat(device.download(ElementType.INT, x, 5))
        .containsExactly(256 * 257 / 2, -256, 256, 511, 256);
  }

  @Test
  void helpersTakeBuffersAndUsePrivateArrays() {
    Program program =
        device.compile(
            code(
                1,
                """
        FUNCTION float pick(IN(int) flags, float x) {
          ARRAY(float, choices, 2);
          choices[0] = -x;
          choices[1] = fabs(x);
          boolean set = flags[0] != 0;
          return choices[set ? 1 : 0];
        }
        KERNEL void test(IN(int) flags, float x, OUT(float) out) { out[0] = pick(flags, x); }"""));
    Memory out = device.allocate(ElementType.FLOAT, 1);

    device.run(program, 1, device.upload(range(1)), 1.5f, out);

    assertThat(device.download(ElementType.FLOAT, out, 1)).containsExactly(1.5f);
  }

  @Test
  void doublesKeepTheirPrecision() {
    assumeTrue(TestDevice.require().limits().doubles(), "The device lacks double.");
    Program program =
        device.compile(code(1, "KERNEL void test(double x, OUT(double) y) { y[0] = sqrt(x); }"));
    Memory y = device.allocate(ElementType.DOUBLE, 1);

    device.run(program, 1, 2.0, y);

    assertThat(device.download(ElementType.DOUBLE, y, 1)).containsExactly(Math.sqrt(2));
  }
}
