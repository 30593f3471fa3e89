package io.kernelflux.opencl.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceOptions;
import io.kernelflux.ElementType;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Stream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

class SignalHandlersTest {
  @Test
  void javaStillTrapsAfterAKernelHasRun(@TempDir Path folder) throws Exception {
    TestDevice.require();
    // With no cache PoCL must run its compiler.
    assertTraps(folder, Map.of("POCL_CACHE_DIR", folder.toString()));
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "KERNELFLUX_INTEL_OPENCL", matches = ".+")
  void javaStillTrapsWithIntelsRuntime(@TempDir Path folder) throws Exception {
    String intel = System.getenv("KERNELFLUX_INTEL_OPENCL");

    assertTraps(
        folder,
        Map.of(
            "OCL_ICD_VENDORS", intel + "/etc/OpenCL/vendors", "LD_LIBRARY_PATH", intel + "/lib"));
  }

  @Test
  void everyDivisionByZeroThrowsWhileTheDriverStarts(@TempDir Path folder) throws Exception {
    TestDevice.require();

    assertThat(ChildJvm.run(folder, DividesDuringStart.class, Map.of(), "-Xint"))
        .containsExactly("0");
  }

  static final class DividesDuringStart {
    public static void main(String[] args) {
      PoclSignals.defuse(); // Or LLVM may print a line, in the moment for which it has the signals.
      CompletableFuture<Void> started =
          CompletableFuture.runAsync(
              () -> new OpenClBackend().open(0, DeviceOptions.defaults()).close());
      List<Integer> quotients = new ArrayList<>();
      while (!started.isDone()) {
        try {
          quotients.add(7 / args.length);
        } catch (ArithmeticException expected) {
          // As it should be.
        }
      }
      started.join();
      System.out.println(quotients.size());
    }
  }

  private static void assertTraps(Path folder, Map<String, String> environment) throws Exception {
    // With -Xbatch the hot loop is surely compiled.
    assertThat(ChildJvm.run(folder, TrapsAfterLaunch.class, environment, "-Xbatch"))
        .containsExactly("42", "ArithmeticException", "NullPointerException", "StackOverflowError");
  }

  static final class TrapsAfterLaunch {
    public static void main(String[] args) {
      System.out.println(launch());
      report(() -> 7 / args.length);
      report(TrapsAfterLaunch::dereferenceNullWhenHot);
      report(TrapsAfterLaunch::recurse);
    }

    private static int launch() {
      Driver driver = new OpenClBackend().open(0, DeviceOptions.defaults());
      Program program =
          driver.compile(TestDevice.code(1, "KERNEL void test(OUT(int) x) { x[0] = 42; }"));
      Memory memory = driver.allocate(ElementType.INT, 1);
      Stream stream = driver.streams().get(0);
      int[] result = new int[1];
      stream.launch(program.bind(1, List.of(memory)), 0);
      stream.read(memory, 0, TestDevice.range(result));
      TestDevice.finish(stream);
      memory.free();
      program.unload();
      driver.close();
      return result[0];
    }

    private static void report(IntSupplier trap) {
      try {
        System.out.println(trap.getAsInt());
      } catch (RuntimeException | StackOverflowError e) {
        System.out.println(e.getClass().getSimpleName());
      }
    }

    private static int dereferenceNullWhenHot() {
      int[][] arrays = new int[200_000][];
      Arrays.fill(arrays, 0, arrays.length - 1, new int[1]);
      int total = 0;
      for (int[] array : arrays) {
        total += array.length;
      }
      return total;
    }

    private static int recurse() {
      return recurse() + 1;
    }
  }
}
