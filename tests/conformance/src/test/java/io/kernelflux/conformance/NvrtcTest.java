package io.kernelflux.conformance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import io.kernelflux.DeviceUnavailableException;
import io.kernelflux.cuda.internal.CudaCompiler;
import io.kernelflux.internal.spi.KernelCode;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles, and so needs no GPU. */
class NvrtcTest {
  private static final Set<KernelCode> KERNELS = ProductKernels.collect();

  private CudaCompiler compiler;

  @BeforeEach
  void loadNvrtc() {
    try {
      compiler = CudaCompiler.load();
    } catch (DeviceUnavailableException absence) {
      Requirement.NVRTC.skipOrFail(absence);
    }
  }

  @ParameterizedTest
  @MethodSource("architectures")
  void everyProductKernelCompiles(int architecture) {
    assertThat(KERNELS)
        .extracting(KernelCode::entry)
        .contains(
            "loadTiles", "findPivots", "buildPivots", "selectPivots", "applyPivots", "storeRows")
        .contains("kf_loop", "extreme", "sum", "dot_product");

    assertAll(KERNELS.stream().map(code -> () -> assertCompiles(code, architecture)));
  }

  static IntStream architectures() {
    return Boolean.getBoolean("kernelflux.slowTests") ? IntStream.of(75, 90) : IntStream.of(75);
  }

  private void assertCompiles(KernelCode code, int architecture) {
    String image = new String(compiler.compile(code, architecture), ISO_8859_1);

    assertThat(image.contains(code.entry())).as("the image names " + code.entry()).isTrue();
  }
}
