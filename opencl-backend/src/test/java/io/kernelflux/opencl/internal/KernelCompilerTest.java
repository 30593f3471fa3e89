package io.kernelflux.opencl.internal;

import static io.kernelflux.opencl.internal.TestDevice.code;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kernelflux.DeviceException;
import io.kernelflux.ElementType;
import io.kernelflux.Kernel;
import io.kernelflux.KernelCompileException;
import io.kernelflux.internal.cache.KernelCache;
import io.kernelflux.internal.kernel.Definitions;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Stream;
import java.nio.ByteOrder;
import java.util.List;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KernelCompilerTest {
  private static final String EMPTY = "KERNEL void test() {}";

  private OpenClContext context;
  private OpenClDevice small;
  private KernelCompiler compiler;

  /** The real compiler, told that its device is a small one. */
  @BeforeEach
  void open() {
    OpenClDevice real = TestDevice.require();
    var limits =
        new OpenClDevice.KernelLimits(16, 1024, false, OpenClDevice.DeviceFence.NONE, false);
    context = new OpenClContext(real);
    small = new OpenClDevice(real.platform(), real.id(), "small", real.type(), 1, 0, 0, limits);
    compiler = new KernelCompiler(context.handle(), small, KernelCache.OFF);
  }

  @AfterEach
  void close() {
    if (context != null) {
      context.close();
    }
  }

  @Test
  void anErrorInAVendorsCodeHasTheDriversLog() {
    assertRefused(
        vendor("__kernel void test() {\n absent = 1; }"),
        "Kernel test does not compile",
        ":2:",
        "absent");
  }

  @Test
  void tooManyLanesAreRefused() {
    compiler.compile(code(16, EMPTY)).unload();
    assertRefused(code(17, EMPTY), "needs 17 lanes in a group, but \"small\" allows 16");
  }

  @Test
  void aKernelsOwnLimitIsInTheMessage() {
    compiler = allowingEachKernel(8);

    assertRefused(code(16, EMPTY), "needs 16 lanes in a group", "allows 8 for this kernel");
    assertRefused(adaptable(16, 9), "needs 9 lanes in a group", "allows 8 for this kernel");
  }

  @ParameterizedTest
  @CsvSource({"64, 64, 16", "12, 5, 4"})
  void aKernelThatCanDoWithFewerLanesGetsTheLargestDivisorThatFits(
      int asked, int limit, int given) {
    Program program = allowingEachKernel(limit).compile(adaptable(asked, 1));
    Memory seen = OpenClMemory.create(context.handle(), ElementType.INT, 1);
    cl_command_queue queue = context.newQueue();
    Stream stream =
        new OpenClStream(
            queue, new StagingPool(context.newPinnedMemory(queue, StagingPool.PINNED_BYTES)), null);
    int[] lanes = new int[1];

    stream.fill(seen, 0, 1, 0);
    stream.launch(program.bind(3, List.of(seen)), 0);
    stream.read(seen, 0, TestDevice.range(lanes));
    TestDevice.finish(stream);

    assertThat(lanes).containsExactly(3 * given * given);
    seen.free();
    program.unload();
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
        code(1, "KERNEL void test(INOUT(float) x) { x[0] *= 0.1; }"),
        "uses double, which \"small\" lacks");
  }

  @Test
  void errorsAreTheSameWhenAnotherLibraryMakesJoclThrow() {
    CL.setExceptionsEnabled(true);
    try {
      assertRefused(vendor("__kernel void test() { absent = 1; }"), "absent");
      assertThatThrownBy(() -> compiler.compile(vendor("__kernel void other() {}")))
          .isInstanceOf(DeviceException.class)
          .hasMessage("clCreateKernel failed with CL_INVALID_KERNEL_NAME (-46).");
    } finally {
      CL.setExceptionsEnabled(false);
    }
  }

  private static KernelCode vendor(String source) {
    return Definitions.of(Kernel.vendor(Kernel.Language.OPENCL, "test()", source).withLanes(1))
        .plainCode();
  }

  private static KernelCode adaptable(int lanes, int fewest) {
    Kernel kernel = Kernel.of("KERNEL void test(INOUT(int) x) { atomicAdd(x, 0, LANES); }");
    return Definitions.of(kernel.withoutChecks().withLanes(lanes).withFewestLanes(fewest))
        .plainCode();
  }

  private KernelCompiler allowingEachKernel(long lanes) {
    Query answers =
        new Query(
            "clGetKernelWorkGroupInfo",
            (property, capacity, value, size) -> {
              if (value == null) {
                size[0] = Long.BYTES;
              } else {
                long answer = property == CL.CL_KERNEL_WORK_GROUP_SIZE ? lanes : 0;
                value.getByteBuffer(0, capacity).order(ByteOrder.nativeOrder()).putLong(answer);
              }
              return CL.CL_SUCCESS;
            });
    return new KernelCompiler(context.handle(), small, KernelCache.OFF, kernel -> answers);
  }

  private void assertRefused(KernelCode code, String... phrases) {
    assertThatThrownBy(() -> compiler.compile(code))
        .isInstanceOf(KernelCompileException.class)
        .hasMessageContainingAll(phrases);
  }
}
