package io.kernelflux.internal.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kernelflux.Kernel;
import io.kernelflux.KernelCompileException;
import io.kernelflux.internal.compiler.jvm.ClassFile;
import io.kernelflux.internal.kernel.Definitions;
import io.kernelflux.internal.kernel.KernelDefinition;
import io.kernelflux.internal.spi.Dialect;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FrontEndTest {
  private static final Dialect ANY = new Dialect("OpenCL", "", false, true, true, "any");
  private static final String SAMPLE =
      """
      #define AT(i, j) ((i) * N + (j))
      const int N = 4;
      FUNCTION bits512 flip(bits512 v) { return ~v; }
      FUNCTION long count(IN(long) x, int n) { long sum = 0; while (n-- > 0) sum += x[n]; return sum; }
      KERNEL void sample(int n, IN(long) x, INOUT(float) y) {
          SHARED(long, s, LANES); ARRAY(int, own, N);
      #if LANES > 2 && defined(N)
          #pragma unroll
          for (int k = 0; k < N; k++) own[k] = AT(k, LANE) >>> 1;
      #else
          own[0] = 1;
      #endif
          outer: do {
              s[LANE] = count(x, n) ? parity(flip(load512(x, 0))) : groupSum(n);
              BARRIER;
              switch (own[1]) { case 1: y[1] = (byte) 2.5f; default: if (GROUP) continue outer; }
              atomicAdd(y, 0, real(sqrt(s[0])));
          } while (ITERATION < 0x10 && !true);
          STOP;
      }""";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          x[INDEX] = x.length;                 | 13 | values have no members
          x[INDEX] = absent;                   | 12 | "absent" is not declared
          x[INDEX] = 1 x[0] = 2;               | 14 | expected ";", but found "x"
          in[INDEX] = 1;                       | 11 | "in" is IN, so it cannot be written
          atomicAdd(in, INDEX, 1);             |  1 | "in" is IN, so it cannot be written
          unsigned int u = INDEX;              |  1 | has no "unsigned"
          x[INDEX] = 0.5;                      | 10 | this double would lose precision as int
          x[INDEX] = x;                        | 10 | "x" is an array
          x[INDEX] = min(1);                   | 12 | "min" takes 2 arguments, but has 1
          x[INDEX] = later(1);                 | 12 | there is no function "later"
          x[INDEX] = LANE;                     | 12 | LANE is for group kernels
          x[1.0 * INDEX] = 1;                  |  2 | "[" takes integers, but has a double
          const int n = INDEX; n++;            | 23 | a variable that is not const
          int n = INDEX; int n;                | 20 | "n" is already declared
          ARRAY(int, a, INDEX);                | 15 | must be a constant int
          ARRAY(int, a, 1 << 20);              | 15 | at most 1 MiB
          x[INDEX] = 09;                       | 12 | "09" is no number
          break;                               |  1 | is not inside a loop
          if (LANE > 3) BARRIER;               | 15 | all lanes must reach this together
          if (x[LANE] > 0) return; BARRIER;    | 26 | all lanes must reach this together
          for (int i = LANE; i < 9; i++) x[i] = groupSum(1); | 39 | all lanes must reach this together
          while (true) { BARRIER; if (LANE) break; }         | 16 | all lanes must reach this together
          for (int i = 0; ; i = LANE) if (i > 0) BARRIER;    | 40 | all lanes must reach this together
          int i; b: { if (LANE) break b; i = 1; } if (i) BARRIER; | 48 | all lanes must reach this together
          x[INDEX] = '\\q';                    | 12 | is no character
          long low = 1L * LANE & 0xffffffff;   | 22 | End it with L
          """)
  void aMistakeGetsItsCauseAndACaret(String line, int column, String cause) {
    assertThatThrownBy(
            () -> compile("KERNEL void k(IN(int) in, INOUT(int) x) {\r\n" + line + "\n}"))
        .isInstanceOf(KernelCompileException.class)
        .hasMessageContainingAll("kernel:2:" + column + ": ", cause)
        .hasMessageEndingWith("\n" + line + "\n" + " ".repeat(column - 1) + "^");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          void f() {}                                       | 1:1: the source has no KERNEL function
          /* a~b */~KERNEL int f() {}                       | 3:8: expected "void"
          KERNEL void f() {}~KERNEL void g() {}             | 2:1: a second KERNEL function
          KERNEL void f(int n,~ float* x) {}                | 2:7: cannot read this parameter
          KERNEL void f(boolean b) {}                       | 1:15: a KERNEL's parameter is an int
          KERNEL void f() {~ int a = 1~ int b; }            | 2:11: expected ";", but found "int"
          FUNCTION int g(int n) { return g(n); }~KERNEL void f() {}      | 1:32: "g" calls itself
          FUNCTION int g(int n) { if (n > 0) return 1; }~KERNEL void f() {} | 1:46: the function can get here
          FUNCTION void g() {}~FUNCTION void g(int n) {} KERNEL void f() {} | 2:15: "g" is already taken
          KERNEL void f() {~#include <a.h>~}                | 2:2: the directives are
          KERNEL void f() {~#ifdef __CUDA_ARCH__~#elif __OPENCL_VERSION__~#endif~} | 2:2: no vendor's macro is defined
          """)
  void aMistakeInTheOutlineGetsItsPlace(String lines, String message) {
    assertThatThrownBy(() -> compile(lines.replace('~', '\n')))
        .isInstanceOf(KernelCompileException.class)
        .hasMessageContaining("kernel:" + message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "int i = LANE; x[i] = 1; i = 0; while (i < 3) { BARRIER; i++; } i += LANE; x[i] = 2;",
        "int i; while (x[0]) { for (i = 0; i < 2; i++) BARRIER; if (LANE) i = 9; }",
        "const int SIGN = 0x80000000; long wide = SIGN;",
        "\n#pragma unroll\nfor (int i = 0; i < 2; i++) { if (false) i++; }"
      })
  void whatOnlyLooksLikeAMistakeIsAccepted(String body) {
    assertThat(compile("KERNEL void k(INOUT(int) x) { " + body + " x[0] = 4711; }"))
        .contains("4711");
  }

  @Test
  void arraysThatWouldOverflowAProcessorsStackAreRefused() {
    Kernel large = Kernel.of("KERNEL void k() { ARRAY(int, own, 200000); own[INDEX] = 1; }");

    assertThat(Definitions.of(large).parse(256).lanes()).isEqualTo(256);
    assertThatThrownBy(() -> Definitions.of(large.withoutChecks()).parse(256))
        .hasMessageContaining("800000 in each of 256 lanes");
  }

  @Test
  void guardedVendorCodeIsPassedOver() {
    String guarded =
        "KERNEL void f(OUT(int) x) {\n#ifdef __CUDA_ARCH__\n asm(\"exit;\" @);\n#else\n x[0] = 4711;\n#endif\n}";

    assertThat(compile(guarded)).contains("4711").doesNotContain("exit");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "x[0] = |(|1|)|;",
        "x[0] = |- |1||;",
        "|{||}|",
        "|if (n > 0) |||;",
        "x[0] = |x[|0|]|;",
        "x[0] = |n ? 1 : |0||;"
      })
  void deepNestingIsRefusedAndOverflowsNoStack(
      String start, String open, String middle, String close, String end) {
    String body =
        orEmpty(start)
            + (open + " ").repeat(5000)
            + orEmpty(middle)
            + orEmpty(close).repeat(5000)
            + orEmpty(end);

    assertThatThrownBy(() -> compile("KERNEL void k(int n, INOUT(int) x) { " + body + " }"))
        .hasMessageContaining("at most 200 deep");
  }

  @Test
  void whatWouldExpandForEverIsRefused() {
    StringBuilder macros = new StringBuilder("#define M0 1 +\n");
    StringBuilder helpers = new StringBuilder("FUNCTION int f0() { return GROUP; }\n");
    for (int i = 1; i < 40; i++) {
      macros.append("#define M%d M%d M%2$d\n".formatted(i, i - 1));
      helpers.append("FUNCTION int f%d() { return f%d() + f%2$d(); }\n".formatted(i, i - 1));
    }

    assertThatThrownBy(() -> compile(macros + "KERNEL void k() { int a = M39 1; }"))
        .hasMessageContaining("2 million");
    assertThatThrownBy(() -> compile(helpers + "KERNEL void k() {}"))
        .hasMessageContaining("2 million");
  }

  @Test
  void aLongSumNestsNoDeeperThanADevicesCompilerAllows() {
    String source =
        compile("KERNEL void k(int n, OUT(int) x) { x[0] = n" + " + n".repeat(5000) + "; }");

    assertThat(source).doesNotContain("((int) ((unsigned int) ".repeat(40));
  }

  /** {@code kernelflux.fuzz} sets how many. */
  @Test
  void aDamagedKernelCompilesOrGetsAPlace() {
    String[] pieces = SAMPLE.split("(?<=\\W)|(?=\\W)");
    Random random = new Random(1);
    int accepted = 0;
    for (int round = 0; round < Integer.getInteger("kernelflux.fuzz", 2000); round++) {
      String[] damaged = pieces.clone();
      for (int edits = round == 0 ? 0 : 1 + random.nextInt(2); edits > 0; edits--) {
        int at = random.nextInt(pieces.length);
        String other = pieces[random.nextInt(pieces.length)];
        damaged[at] =
            new String[] {
                  "", other, other + " " + damaged[at], String.valueOf((char) random.nextInt(300))
                }
                [random.nextInt(4)];
      }
      String source = String.join("", damaged);
      try {
        compile(source);
        accepted++;
      } catch (KernelCompileException refusal) {
        assertThat(refusal)
            .as(source)
            .hasMessageFindingMatch("(?s)kernel:\\d+:\\d+: .+\\n.*\\n *\\^$");
        assertThat(round).as(refusal.getMessage()).isPositive();
      } catch (RuntimeException | LinkageError crash) {
        throw new AssertionError(source, crash);
      }
    }
    assertThat(accepted).isGreaterThan(100);
  }

  /** Renders it for both kinds of device, has the JVM verify it, and returns its C. */
  private static String compile(String source) {
    KernelDefinition kernel = Definitions.of(Kernel.of(source).withLanes(8));
    kernel.parameters();
    try {
      new ClassFile(kernel.name(), ClassFile.render(kernel.name(), kernel.parse(8), null), null)
          .type()
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(source, e);
    }
    return kernel.plainCode().source(ANY, 8);
  }

  private static String orEmpty(String text) {
    return text == null ? "" : text;
  }
}
