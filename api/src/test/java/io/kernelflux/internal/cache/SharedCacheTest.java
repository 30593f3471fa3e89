package io.kernelflux.internal.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Writers race to replace one entry. A write that showed half done would be seen as a miss. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "A file being replaced may refuse to open.")
class SharedCacheTest {
  private static final CacheKey KEY = new CacheKey("contested");
  private static final int WRITERS = 3;
  private static final int ROUNDS = 200;

  @TempDir Path parent;

  @Test
  void threadsSeeOnlyWholeEntries() throws Exception {
    KernelCache cache = KernelCache.in(parent.resolve("cache"));
    List<Callable<Object>> writers =
        IntStream.range(0, WRITERS)
            .mapToObj(writer -> Executors.callable(() -> contend(cache, writer)))
            .toList();
    ExecutorService threads = Executors.newFixedThreadPool(WRITERS);
    try {
      for (Future<Object> writer : threads.invokeAll(writers)) {
        writer.get();
      }
    } finally {
      threads.shutdownNow();
    }

    assertOnlyTheEntryRemains();
  }

  @Test
  void processesSeeOnlyWholeEntries() throws Exception {
    List<Process> children = new ArrayList<>();
    try {
      for (int writer = 0; writer < WRITERS; writer++) {
        children.add(start(writer));
      }
      for (Process child : children) {
        assertThat(child.getInputStream().read()).as("the sign that it is ready").isNotNegative();
      }
      for (Process child : children) {
        child.getOutputStream().close();
      }
      for (Process child : children) {
        String errors = new String(child.getErrorStream().readAllBytes(), UTF_8);
        assertThat(child.waitFor()).as(errors).isZero();
      }
    } finally {
      children.forEach(Process::destroyForcibly);
    }

    assertOnlyTheEntryRemains();
  }

  /** A child, which begins when its input closes. */
  public static void main(String[] args) throws IOException {
    KernelCache cache = KernelCache.configured();
    System.out.println("ready");
    assertThat(System.in.read()).isNegative();
    contend(cache, Integer.parseInt(args[0]));
  }

  private Process start(int writer) throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-D" + KernelCache.PROPERTY + "=" + parent.resolve("cache"),
            "--class-path=" + System.getProperty("java.class.path"),
            SharedCacheTest.class.getName(),
            String.valueOf(writer))
        .start();
  }

  private static void contend(KernelCache cache, int writer) {
    for (int round = 0; round < ROUNDS; round++) {
      cache.store(KEY, () -> binaryOf(writer));
      assertThat(cache.load(KEY, found -> Arrays.equals(found, binaryOf(found[0])))).hasValue(true);
    }
  }

  private static byte[] binaryOf(int writer) {
    byte[] binary = new byte[(writer + 1) * 20_000];
    Arrays.fill(binary, (byte) writer);
    return binary;
  }

  private void assertOnlyTheEntryRemains() {
    assertThat(parent.resolve("cache").toFile().list()).containsExactly(KEY.hex() + ".bin");
  }
}
