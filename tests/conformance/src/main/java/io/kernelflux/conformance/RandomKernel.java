package io.kernelflux.conformance;

import static io.kernelflux.ElementType.DOUBLE;
import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;

import io.kernelflux.ConstantArray;
import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.Kernel;
import java.util.Random;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;

/**
 * A random kernel with no race and no fault. But for its head, an index kernel is valid Java too.
 * Reals reach its integers only through operations that are exact.
 */
final class RandomKernel {
  static final int ITEMS = 80;
  static final int OUTPUTS = 12;
  static final double[] REALS = {
    Double.NaN, Double.NEGATIVE_INFINITY, 3e9, -1e19, -0.0, 2.5, -7.5, 300.25
  };

  private static final int LANES = 40;
  private static final String[] INTEGERS = {"a", "b", "c", "l", "m"};
  private static final String[] LITERALS = {
    "0", "1", "-1", "7", "33", "2147483647", "-2147483648", "0x7fffffffffffL", "64L"
  };

  @SuppressWarnings("ArrayRecordComponent")
  record Result(long[] integers, double[] reals) {}

  private final Random random;
  private final boolean inGroups;
  private final String source;
  private int names;

  RandomKernel(long seed, boolean inGroups, int statements) {
    this.random = new Random(seed * 0x9E3779B97F4A7C15L);
    this.inGroups = inGroups;
    StringBuilder body = new StringBuilder();
    for (int i = 0; i < statements; i++) {
      body.append(inGroups ? together(2, "") : statement(2, "")).append('\n');
    }
    this.source =
        """
        FUNCTION int bump(INOUT(int) w, int at, long by) { w[at] += by; return w[at] >> 1; }
        FUNCTION long pick(long x, int y) { if (x > y) return x - y; x *= 3; return x; }
        KERNEL void random(int u, IN(double) r, INOUT(int) w, OUT(long) y, OUT(double) z) {
        int i = %s;
        ARRAY(int, own, 4);
        for (int k = 0; k < 4; k++) own[k] = i * k;
        int a = i, b = u - i, c = i * i; long l = i * 0x123456789L, m = -u;
        %s
        y[12 * i] = a; y[12 * i + 1] = b; y[12 * i + 2] = c; y[12 * i + 3] = l; y[12 * i + 4] = m;
        for (int k = 0; k < 4; k++) y[12 * i + 5 + k] = own[k] * 31L + w[4 * i + k];
        z[i] = sqrt(a & 63) + exp((b & 7) / 4f) + tanh(c %% 3 * 0.5) + pow(1.5, l & 3) + atan2(m & 3, 2.0);
        %s
        y[12 * i + 9] = 1;
        }"""
            .formatted(
                inGroups ? "GROUP * LANES + LANE; SHARED(long, s, LANES)" : "INDEX",
                body,
                "if (" + condition(1) + ") return;");
  }

  String source() {
    return source;
  }

  Mono<Result> runOn(Device device) {
    Kernel kernel = Kernel.of(source).withLanes(LANES);
    return device.submit(
        job -> {
          DeviceBuffer<long[]> y = job.scratch(LONG, OUTPUTS * ITEMS);
          DeviceBuffer<double[]> z = job.scratch(DOUBLE, ITEMS);
          Kernel.Grid grid = inGroups ? kernel.groups(ITEMS / LANES) : kernel.over(ITEMS);
          job.launch(
              grid.with(5, ConstantArray.of(DOUBLE, REALS), job.scratch(INT, 4 * ITEMS), y, z));
          Supplier<long[]> integers = job.read(y, 0, OUTPUTS * ITEMS);
          Supplier<double[]> reals = job.read(z, 0, ITEMS);
          return () -> new Result(integers.get(), reals.get());
        });
  }

  /** A statement that all lanes reach together. {@code loop} is the label around it, if any. */
  private String together(int depth, String loop) {
    String name = "k" + names++;
    return switch (random.nextInt(depth == 0 ? 4 : 7)) {
      case 0 ->
          "s[LANE] = %s; BARRIER; l ^= s[(LANE + %d) %% LANES]; BARRIER;"
              .formatted(integer(2), random.nextInt(LANES));
      case 1 ->
          "m += %s(%s);"
              .formatted(
                  any("groupSum", "groupMin", "groupMax", "groupScan", "groupBallot"), integer(1));
      case 2 -> statement(1, "");
      case 3 ->
          "u = u * 3 + GROUP;"
              + (loop.isEmpty()
                  ? ""
                  : " if (u % 3 == 0) " + any("break ", "continue ") + loop + ";");
      case 4 ->
          "if ((u & 2) == 0) { %s } else { %s }"
              .formatted(together(depth - 1, loop), together(depth - 1, loop));
      default ->
          "%s: for (int %1$s = 0; %1$s < (u & 1) + 2; %1$s++) { %s %s if (%s) continue; %s }"
              .formatted(
                  name,
                  together(depth - 1, name),
                  together(depth - 1, name),
                  condition(1),
                  statement(0, ""));
    };
  }

  private String statement(int depth, String loop) {
    String name = "k" + names++;
    return switch (random.nextInt(depth == 0 ? 4 : 9)) {
      case 0, 1, 2 -> effect(3) + ";";
      case 3 ->
          loop.isEmpty()
              ? effect(2) + ";"
              : "if (%s) %s %s;".formatted(condition(1), any("break", "continue"), any("", loop));
      case 4 ->
          "if (%s) { %s } else { %s }"
              .formatted(condition(2), statement(depth - 1, loop), statement(depth - 1, loop));
      case 5 ->
          "%s: for (int %1$s = 0; %1$s < 3; %1$s++) { a += %1$s; %s %s }"
              .formatted(
                  name,
                  statement(depth - 1, loop.isEmpty() ? name : loop),
                  statement(depth - 1, name));
      case 6 ->
          "int %s = 3; %1$s: while (%1$s-- > 0 && %s) { %s }"
              .formatted(name, condition(1), statement(depth - 1, name));
      case 7 ->
          "int %s = 0; %1$s: do { %s } while (++%1$s < 2);"
              .formatted(name, statement(depth - 1, name));
      default ->
          "switch ((int) (%s) & 3) { case 0: %s case 2: %s break; default: %s case 1: %s }"
              .formatted(
                  integer(1),
                  effect(1) + ";",
                  statement(0, loop),
                  effect(1) + ";",
                  statement(0, loop));
    };
  }

  private String effect(int depth) {
    String target = place(depth);
    return switch (random.nextInt(5)) {
      case 0 -> any(target + "++", target + "--", "++" + target);
      case 1 -> target + " = (int) (" + integer(depth) + ")";
      case 2 -> target + any(" /= ", " %= ") + "(" + integer(depth) + " | 1)";
      default ->
          target + any(" += ", " -= ", " *= ", " ^= ", " <<= ", " >>= ", " >>>= ") + integer(depth);
    };
  }

  private String place(int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(4)) {
      case 1 -> "own[(int) (" + integer(depth - 1) + ") & 3]";
      case 2 -> "w[4 * i + ((int) (" + integer(depth - 1) + ") & 3)]";
      default -> any(INTEGERS);
    };
  }

  private String integer(int depth) {
    if (depth <= 0) {
      return random.nextInt(3) == 0 ? "(" + any(LITERALS) + ")" : any(INTEGERS);
    }
    String x = integer(depth - 1);
    return switch (random.nextInt(12)) {
      case 0 -> "(" + effect(depth - 1) + ")";
      case 1 -> "(" + condition(depth - 1) + " ? " + x + " : " + integer(depth - 1) + ")";
      case 2 ->
          any("-", "~", "(byte) ", "(short) ", "(int) ", "(long) ", "abs", "popcount", "ctz", "clz")
              + "("
              + x
              + ")";
      case 3 -> any("min", "max") + "(" + x + ", " + integer(depth - 1) + ")";
      case 4 -> any("bump(w, 4 * i + 1, " + x + ")", "pick(" + x + ", a)");
      case 5 -> "(" + any("(int) ", "(long) ", "(short) ") + real(depth) + ")";
      case 6 -> "(" + x + any(" / ", " % ") + "(" + integer(depth - 1) + " | 1))";
      case 7 -> place(depth);
      default ->
          "("
              + x
              + any(" + ", " - ", " * ", " & ", " | ", " ^ ", " << ", " >> ", " >>> ")
              + integer(depth - 1)
              + ")";
    };
  }

  private String real(int depth) {
    return switch (depth <= 0 ? 0 : random.nextInt(5)) {
      case 1 -> any("min", "max") + "(" + real(depth - 1) + ", " + real(depth - 1) + ")";
      case 2 -> any("-", "floor", "ceil", "abs", "(float) ") + "(" + real(depth - 1) + ")";
      case 3 -> any("(float) ", "(double) ") + "(" + integer(depth - 1) + ")";
      default -> "r[" + any("a", "b", "c") + " & 7]";
    };
  }

  private String condition(int depth) {
    String comparison = any(" < ", " <= ", " > ", " >= ", " == ", " != ");
    return switch (depth <= 0 ? 0 : random.nextInt(5)) {
      case 1 ->
          "(" + condition(depth - 1) + any(" && ", " || ", " ^ ", " == ") + condition(depth) + ")";
      case 2 -> "!(" + real(depth) + comparison + real(depth - 1) + ")";
      default -> "(" + integer(depth) + comparison + any(INTEGERS) + ")";
    };
  }

  private String any(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
