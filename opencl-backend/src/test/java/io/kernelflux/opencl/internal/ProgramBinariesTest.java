package io.kernelflux.opencl.internal;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.opencl.internal.TestDevice.code;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.internal.cache.KernelCache;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import java.nio.file.Path;
import java.util.function.Function;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_context;
import org.jocl.cl_mem;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Gives the compiler a cache, even on a driver where it would have none. */
class ProgramBinariesTest {
  private static final KernelCode ONE = code(1, "KERNEL void test(OUT(int) x) { x[0] = 1; }");
  private static final KernelCode TWO = code(1, "KERNEL void test(OUT(int) x) { x[0] = 2; }");

  @RegisterExtension final TestDevice device = new TestDevice();
  private Memory result;
  private KernelCache cache;
  private KernelCompiler compiler;

  @BeforeEach
  void open(@TempDir Path folder) {
    result = device.allocate(INT, 1);
    cl_context context = new cl_context();
    CL.clGetMemObjectInfo(
        (cl_mem) result.handle(), CL.CL_MEM_CONTEXT, Sizeof.cl_context, Pointer.to(context), null);
    cache = KernelCache.in(folder);
    compiler = new KernelCompiler(context, TestDevice.require(), cache);
  }

  @Test
  void aCachedBinaryRunsInPlaceOfTheSource() {
    assertThat(run(ONE)).isEqualTo(1);
    assertThat(run(TWO)).isEqualTo(2);

    cache.store(compiler.cacheKey(ONE, ONE.lanes()), () -> binaryOf(TWO));

    assertThat(run(ONE)).isEqualTo(2);
  }

  @Test
  void aBinaryThatTheDriverRejectsIsReplaced() {
    byte[] zeros = new byte[256];
    cache.store(compiler.cacheKey(ONE, ONE.lanes()), () -> zeros);

    assertThat(run(ONE)).isEqualTo(1);
    assertThat(binaryOf(ONE)).isNotEqualTo(zeros);
  }

  private byte[] binaryOf(KernelCode code) {
    return cache.load(compiler.cacheKey(code, code.lanes()), Function.identity()).orElseThrow();
  }

  private int run(KernelCode code) {
    Program program = compiler.compile(code);
    try {
      device.run(program, 1, result);
      return device.download(INT, result, 1)[0];
    } finally {
      program.unload();
    }
  }
}
