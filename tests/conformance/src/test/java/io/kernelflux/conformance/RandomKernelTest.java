package io.kernelflux.conformance;

import static io.kernelflux.conformance.Waits.await;
import static io.kernelflux.conformance.Waits.finish;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** All devices share the front end, so only another compiler can find its mistakes. */
class RandomKernelTest {
  private static final int COUNT = Integer.getInteger("kernelflux.randomKernels", 20);
  private static final String FUNCTIONS =
      """
      static int popcount(int v) { return Integer.bitCount(v); }
      static int popcount(long v) { return Long.bitCount(v); }
      static int ctz(int v) { return Integer.numberOfTrailingZeros(v); }
      static int ctz(long v) { return Long.numberOfTrailingZeros(v); }
      static int clz(int v) { return Integer.numberOfLeadingZeros(v); }
      static int clz(long v) { return Long.numberOfLeadingZeros(v); }
      """;

  /** Every fifth is too long for one method. */
  @Test
  void randomKernelsMeanWhatJavacSays(@TempDir Path folder) throws Exception {
    List<RandomKernel> kernels =
        IntStream.range(0, COUNT)
            .mapToObj(seed -> new RandomKernel(seed, false, seed % 5 == 0 ? 150 : 20))
            .toList();
    StringBuilder java =
        new StringBuilder("import static java.lang.Math.*;\npublic class All {\n" + FUNCTIONS);
    for (int seed = 0; seed < COUNT; seed++) {
      java.append(
          "public static class K" + seed + " {\n" + asJava(kernels.get(seed).source()) + "}\n");
    }
    Path file = Files.writeString(folder.resolve("All.java"), java + "}");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-nowarn", "-proc:none", file.toString()))
        .isZero();
    Device device = Devices.jvm();

    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      for (int seed = 0; seed < COUNT; seed++) {
        var method = loader.loadClass("All$K" + seed).getMethods()[0];
        int[] w = new int[4 * RandomKernel.ITEMS];
        long[] y = new long[RandomKernel.OUTPUTS * RandomKernel.ITEMS];
        for (int index = 0; index < RandomKernel.ITEMS; index++) {
          method.invoke(null, index, 5, RandomKernel.REALS, w, y, new double[RandomKernel.ITEMS]);
        }

        assertThat(await(kernels.get(seed).runOn(device)).integers())
            .as(kernels.get(seed).source())
            .isEqualTo(y);
      }
    }
    finish(device.close());
  }

  private static String asJava(String source) {
    return source
        .replace("FUNCTION", "static")
        .replace("KERNEL void random(", "public static void random(int INDEX, ")
        .replace("ARRAY(int, own, 4)", "int[] own = new int[4]")
        .replaceAll("(?:INOUT|IN|OUT)\\((\\w+)\\)", "$1[]");
  }
}
