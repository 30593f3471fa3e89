package io.kernelflux.simulator;

import static io.kernelflux.ElementType.DOUBLE;
import static io.kernelflux.ElementType.FLOAT;
import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.Devices;
import io.kernelflux.ElementType;
import io.kernelflux.Kernel;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Mono;

/** The simulator's instructions, by way of what NVRTC makes of the language, against Java's. */
@OnSimulator
class ArithmeticTest {
  private static final int COUNT = 2000;

  private static final List<String> OF_INTEGERS =
      List.of(
          "a / (b | 1)",
          "a % (b | 1)",
          "a / 7 + a % 1000",
          "ushr(a, 1) / 10",
          "min(a, b) ^ max(a, b)",
          "a < 0 ? -a : a",
          "a >> (int) (b & 31)",
          "ushr(a, (int) (b & 31))",
          "(a & 255) << (int) (b & 15)",
          "ushr(a, 5) & 63",
          "(a & ~0xff0) | (b & 255) << 4",
          "(a & 0xffff) | (b & 0x7fff) << 16",
          "(a & 0xff) << 8 | ushr(b, 8) & 0xff",
          "popcount(a) + 100 * ctz(b)",
          "(long) (int) a * (int) b",
          "(a & 0xffff) * (b & 0x7fff) / 3",
          "(a < b ? 1 : 0) + (a == b || (a & 1) != 0 ? 2 : 0)",
          "(NUMBER) ((double) (a >> 2) * 0.75)",
          "(NUMBER) (float) (a >> 2)");

  private static final List<String> OF_REALS =
      List.of(
          "a / b",
          "sqrt(fabs(a))",
          "exp(a / real(1e4))",
          "log(fabs(a))",
          "sin(a)",
          "cos(b)",
          "sin(a * real(4096))",
          "pow(fabs(a), real(0.25) + min(fabs(b), real(2)))",
          "floor(a)",
          "a % b",
          "tan(a)",
          "tanh(a)",
          "atan2(a, b)",
          "round(a) + rsqrt(fabs(b)) * ceil(a)",
          "min(max(a, real(0)), real(1))",
          "fma(a, b, a)",
          "max(a, b) - real(2) * min(a, b)",
          "(REAL) (float) a");

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void integersAreJavas(boolean wide) {
    Random random = new Random(1);
    long[] operands = random.longs(2 * COUNT).map(x -> x / 2 >> random.nextInt(64)).toArray();
    Kernel kernel = kernel("long", "NUMBER", OF_INTEGERS).withType("NUMBER", wide ? LONG : INT);
    int results = OF_INTEGERS.size();

    assertThat(run("cuda", kernel, LONG, operands, results))
        .isEqualTo(run("jvm", kernel, LONG, operands, results));
  }

  @Test
  void doublesAreJavasWithinRounding() {
    assertRealsAgree(DOUBLE, 1e-15);
  }

  @Test
  void floatsAreJavasWithinRounding() {
    assertRealsAgree(FLOAT, 1e-6);
  }

  private static void assertRealsAgree(ElementType<?> precision, double tolerance) {
    Random random = new Random(2);
    double[] operands =
        random.doubles(2 * COUNT, -1, 1).map(x -> Math.scalb(x, random.nextInt(-8, 16))).toArray();
    Kernel kernel = kernel("double", "REAL", OF_REALS).withPrecision(precision);

    double[] expected = run("jvm", kernel, DOUBLE, operands, OF_REALS.size());
    double[] actual = run("cuda", kernel, DOUBLE, operands, OF_REALS.size());

    for (int i = 0; i < expected.length; i++) {
      assertThat(Math.abs(actual[i] - expected[i]))
          .as("%s of %s", OF_REALS.get(i / COUNT), operands[i % COUNT])
          .isLessThanOrEqualTo(tolerance * Math.abs(expected[i]));
    }
  }

  private static Kernel kernel(String stored, String computed, List<String> expressions) {
    String results =
        IntStream.range(0, expressions.size())
            .mapToObj(i -> "y[%d + INDEX] = %s;\n".formatted(i * COUNT, expressions.get(i)))
            .collect(Collectors.joining());
    return Kernel.of(
        """
        KERNEL void compute(IN(%1$s) x, OUT(%1$s) y) {
            %2$s a = (%2$s) x[INDEX];
            %2$s b = (%2$s) x[%3$s + INDEX];
            %4$s
        }"""
            .formatted(stored, computed, COUNT, results));
  }

  private static <A> A run(String id, Kernel kernel, ElementType<A> type, A operands, int results) {
    return Mono.usingWhen(
            Devices.open(id),
            device ->
                device.<A>submit(
                    job -> {
                      DeviceBuffer<A> x = job.scratch(type, 2 * COUNT);
                      DeviceBuffer<A> y = job.scratch(type, (long) results * COUNT);
                      job.write(x, 0, operands);
                      job.launch(kernel.over(COUNT).with(x, y));
                      return job.read(y, 0, results * COUNT);
                    }),
            Device::close)
        .block();
  }
}
