package io.kernelflux.opencl.internal;

import static io.kernelflux.opencl.internal.TestDevice.code;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kernelflux.DeviceException;
import io.kernelflux.KernelCompileException;
import io.kernelflux.internal.cache.KernelCache;
import io.kernelflux.internal.spi.KernelCode;
import org.jocl.CL;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class KernelCompilerTest {
  private static final String EMPTY = "KERNEL void test() {}";

  private OpenClContext context;
  private KernelCompiler compiler;

  /** The real compiler, told that its device is a small one. */
  @BeforeEach
  void open() {
    OpenClDevice real = TestDevice.require();
    var limits = new OpenClDevice.KernelLimits(16, 1024, false, OpenClDevice.DeviceFence.NONE);
    context = new OpenClContext(real);
    compiler =
        new KernelCompiler(
            context.handle(),
            new OpenClDevice(real.platform(), real.id(), "small", real.type(), 1, 0, 0, limits),
            KernelCache.OFF);
  }

  @AfterEach
  void close() {
    if (context != null) {
      context.close();
    }
  }

  @Test
  void anErrorNamesTheUsersLine() {
    assertRefused(
        code(1, "#line 41 \"mine.kf\"\nKERNEL void test(OUT(int) x) {\n x[0] = absent; }"),
        "Kernel test does not compile",
        ":42:",
        "absent");
  }

  @Test
  void anInputCannotBeWritten() {
    assertRefused(code(1, "KERNEL void test(IN(int) x) { x[0] = 1; }"), "does not compile");
  }

  @Test
  void tooManyLanesAreRefused() {
    compiler.compile(code(16, EMPTY)).unload();
    assertRefused(code(17, EMPTY), "needs 17 lanes in a group, but \"small\" allows 16");
  }

  @Test
  void tooMuchGroupMemoryIsRefused() {
    assertRefused(
        code(
            16,
            """
        KERNEL void test(INOUT(int) x) {
          SHARED(int, tile, 512);
          tile[x[LANE]] = LANE;
          BARRIER;
          x[LANE] = tile[LANE];
        }"""),
        "bytes of SHARED memory",
        "allows 1024");
  }

  @Test
  void doubleIsRefusedOnlyWhereItIsUsed() {
    compiler.compile(code(1, "// double\n#if 0\ndouble unused;\n#endif\n" + EMPTY)).unload();
    assertRefused(
        code(1, "#define REAL double\nKERNEL void test(OUT(REAL) x) { x[0] = 1; }"),
        "uses double, which \"small\" lacks");
  }

  @Test
  void errorsAreTheSameWhenAnotherLibraryMakesJoclThrow() {
    CL.setExceptionsEnabled(true);
    try {
      assertRefused(code(1, "KERNEL void test() { absent = 1; }"), "absent");
      assertThatThrownBy(() -> compiler.compile(code(1, "KERNEL void other() {}")))
          .isInstanceOf(DeviceException.class)
          .hasMessage("clCreateKernel failed with CL_INVALID_KERNEL_NAME (-46).");
    } finally {
      CL.setExceptionsEnabled(false);
    }
  }

  private void assertRefused(KernelCode code, String... phrases) {
    assertThatThrownBy(() -> compiler.compile(code))
        .isInstanceOf(KernelCompileException.class)
        .hasMessageContainingAll(phrases);
  }
}
