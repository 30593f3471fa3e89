package io.kernelflux.cuda.internal;

import static io.kernelflux.LoopStrategy.ATOMIC_BARRIER;
import static io.kernelflux.LoopStrategy.DEVICE_LAUNCH;
import static io.kernelflux.LoopStrategy.NATIVE_BARRIER;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.kernelflux.DeviceUnavailableException;
import io.kernelflux.Kernel;
import io.kernelflux.KernelCompileException;
import io.kernelflux.LoopStrategy;
import io.kernelflux.internal.kernel.Definitions;
import io.kernelflux.internal.kernel.KernelDefinition;
import io.kernelflux.internal.spi.KernelCode;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compiles with the real NVRTC. Nothing is run. */
class CudaCompilerTest {
  private static final String WHOLE_LANGUAGE =
      """

      FUNCTION int bits(int narrow, long wide) {
        return popcount(narrow) + popcount(wide) + ctz(narrow) + ctz(wide)
            + ushr(narrow, 1) + (int) ushr(wide, 33) + min(narrow, 1) + (int) max(wide, (long) 1);
      }

      FUNCTION double maths(double d, float f) {
        return sqrt(d) + exp(d) + log(d) + sin(d) + cos(d) + pow(d, d) + fabs(d) + floor(d)
            + sqrt(f) + exp(f) + log(f) + sin(f) + cos(f) + pow(f, f) + fabs(f) + floor(f)
            + fma(d, d, d) + fma(f, f, f) + min(d, d) + max(f, f) + tan(d) + tanh(f) + atan2(d, f)
            + ceil(d) + round(f) + rsqrt(d) + d % f + (long) d + (int) f + abs(f);
      }

      KERNEL void everything(float f, IN(long) x, OUT(double) y, INOUT(int) counts) {
        SHARED(long, tile, LANES);
        ARRAY(int, own, 2);
        tile[LANE] = x[GROUP * LANES + LANE];
        BARRIER;
        boolean last = GROUP == GROUPS - 1;
        own[0] = bits(LANE, tile[LANES - 1 - LANE]);
        own[1] = last ? 1 : 0;
        y[GROUP * LANES + LANE] = maths(own[0], f);
        atomicAdd(counts, 0, own[1]);
        atomicMin(counts, 1, own[0]);
        atomicMax(counts, 2, own[0]);
        atomicOr(counts, 3, own[0]);
        atomicXor(counts, 4, groupScan(own[0]));
        atomicMin(y, 0, atomicAdd(y, 1, parity(load512(x, LANE))));
      }
      """;

  private static final List<KernelDefinition> PHASES =
      List.of(
          Definitions.of(
              Kernel.of(
                  """
              KERNEL void halve(IN(double) x, OUT(double) y) {
                y[INDEX] = x[INDEX] / 2;
                if (INDEX == 0 && ITERATION == 9) STOP;
              }
              """)),
          Definitions.of(
              Kernel.of(
                  """
              KERNEL void reverse(IN(double) y, OUT(double) x) {
                SHARED(double, tile, LANES);
                tile[LANE] = y[GROUP * LANES + LANE];
                BARRIER;
                x[(GROUPS - 1 - GROUP) * LANES + LANE] = tile[LANES - 1 - LANE];
              }
              """)));

  private CudaCompiler compiler;

  @BeforeEach
  void loadOrSkip() {
    try {
      compiler = CudaCompiler.load();
    } catch (DeviceUnavailableException absent) {
      String required = System.getenv().getOrDefault("KERNELFLUX_REQUIRE", "");
      assumeTrue(
          List.of(required.strip().split("\\s*,\\s*")).contains("nvrtc"), absent.getMessage());
      throw absent;
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {75, 90})
  void theWholeLanguageCompilesToACubin(int architecture) {
    byte[] image = compiler.compile(kernel(64, WHOLE_LANGUAGE), architecture);

    assertThat(new String(image, ISO_8859_1))
        .startsWith("\177ELF")
        .contains("\0kernelflux_everything\0");
    // It is in the ELF header's flags: the first byte for NVRTC 12, and the second for 13.
    assertThat(new int[] {image[48], image[49]}).contains(architecture);
  }

  @ParameterizedTest
  @ValueSource(ints = {75, 90})
  void everyGeneratedFormOfAnIndexAndAGroupKernelCompiles(int architecture) {
    List<KernelCode> forms = new ArrayList<>();
    PHASES.forEach(phase -> forms.addAll(List.of(phase.plainCode(), phase.phaseCode())));
    for (LoopStrategy strategy : List.of(NATIVE_BARRIER, ATOMIC_BARRIER, DEVICE_LAUNCH)) {
      forms.add(KernelDefinition.chunkCode(PHASES, strategy));
    }

    for (KernelCode form : forms) {
      assertThat(new String(compiler.compile(form, architecture), ISO_8859_1))
          .startsWith("\177ELF")
          .contains("\0" + form.entry() + "\0");
    }
  }

  /** The read-only cache would keep what a buffer held before another group's phase wrote it. */
  @ParameterizedTest
  @EnumSource(names = {"NATIVE_BARRIER", "ATOMIC_BARRIER"})
  void aBarrierLoopIsFencedAndAvoidsTheReadOnlyCache(LoopStrategy strategy) {
    assertThat(ptxOf(PHASES.get(0).phaseCode())).contains("ld.global.nc");
    assertThat(ptxOf(KernelDefinition.chunkCode(PHASES, strategy)))
        .containsPattern("membar\\.gl|fence\\.sc\\.gpu")
        .doesNotContain("ld.global.nc");
  }

  @Test
  void onlyABarrierLoopGivesUpRegistersToKeepGroupsResident() {
    assertThat(ptxOf(KernelDefinition.chunkCode(PHASES, NATIVE_BARRIER)))
        .contains(".minnctapersm 4");
    assertThat(ptxOf(PHASES.get(0).phaseCode())).doesNotContain(".minnctapersm");
  }

  /** With a restricted pointer, NVRTC assumes that no other lane has written in between. */
  @Test
  void lanesCanHandAnOutputOverAtABarrier() {
    KernelDefinition handOver =
        Definitions.of(
            Kernel.of(
                """
                KERNEL void handOver(OUT(int) x, OUT(int) seen) {
                  x[LANE] = 1;
                  BARRIER;
                  seen[LANE] = x[LANE];
                }
                """));

    for (KernelCode form : List.of(handOver.plainCode(), handOver.phaseCode())) {
      assertThat(ptxOf(form)).containsPattern("(?s)st\\.global.*bar\\.sync.*ld\\.global");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"xor", "delete", "remainder", "normcdf", "y1", "fmax", "malloc"})
  void anIndexKernelMayUseNamesThatOnlyCudaHasTaken(String name) {
    String source =
        "KERNEL void %s(IN(int) template, OUT(int) x) { int or = 1; x[INDEX] = template[0] | or; }";
    KernelCode code = Definitions.of(Kernel.of(source.formatted(name))).plainCode();

    assertThat(ptxOf(code)).contains(".entry " + code.entry() + "(");
  }

  /** NVIDIA's OpenCL compiler refuses them, as OpenCL C 1.2 allows. PoCL does not. */
  @Test
  void theLoopThatOpenClSharesHasNoVariadicMacro() {
    assertThat(compiler.fullSource(KernelDefinition.chunkCode(PHASES, ATOMIC_BARRIER)))
        .doesNotContain("...");
  }

  @Test
  void anArchitectureNewerThanNvrtcGetsPtx() {
    byte[] image = compiler.compile(kernel(64, WHOLE_LANGUAGE), 990);

    assertThat(new String(image, ISO_8859_1))
        .contains(".entry kernelflux_everything(", ".maxntid 64")
        .endsWith("\0");
  }

  @Test
  void anErrorInAVendorsCodeHasTheCompilersLog() {
    String source =
        "#line 40 \"größe.cu\"\nextern \"C\" __global__ void broken(const int* x) {\n x[0] = 1; }";
    Kernel broken = Kernel.vendor(Kernel.Language.CUDA, "broken(IN(int) x)", source);

    assertThatExceptionOfType(KernelCompileException.class)
        .isThrownBy(() -> compiler.compile(Definitions.of(broken).plainCode(), 90))
        .withMessageContainingAll("Kernel broken", "größe.cu(41): error", "modifiable");
  }

  @Test
  void whatNoGpuCanRunIsRefused() {
    String greedy =
        "KERNEL void k(OUT(int) y) { SHARED(int, s, 65536); s[LANE] = 1; BARRIER; y[0] = s[y[1]]; }";

    assertThatExceptionOfType(KernelCompileException.class)
        .isThrownBy(() -> compiler.compile(kernel(32, greedy), 75))
        .withMessageContaining("too much shared data")
        .withMessageNotContaining("warning");
  }

  private static KernelCode kernel(int lanes, String source) {
    return Definitions.of(Kernel.of(source).withLanes(lanes)).plainCode();
  }

  private String ptxOf(KernelCode code) {
    return new String(compiler.compile(code, 990), ISO_8859_1);
  }
}
