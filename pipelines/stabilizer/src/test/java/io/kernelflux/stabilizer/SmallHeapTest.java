package io.kernelflux.stabilizer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs in a JVM of its own, which dies at the first OutOfMemoryError even if that is caught. */
class SmallHeapTest {
  @ParameterizedTest
  @ValueSource(strings = {"-XX:+UseG1GC", "-XX:+UseSerialGC"})
  void readsAThirdOfTheHeapAndRefusesWhatCannotFit(String collector) throws Exception {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                collector,
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeapTest.class.getName())
            .redirectErrorStream(true)
            .start();

    assertThat(new String(child.getInputStream().readAllBytes(), UTF_8))
        .containsPattern("fits: 10000 rows")
        .containsPattern("random: .*20,000 rows on 20,000 qubits take 95 MiB.*-Xmx1g")
        .containsPattern("dense: in:\\d+:1: .* on 8,192 qubits.*-Xmx")
        .containsPattern("sparse: in:\\d+:1: .* on 16,000,001 qubits.*-Xmx")
        .containsPattern("binary: in: .*20,000 rows on 20,000 qubits take 95 MiB.*-Xmx")
        .containsPattern("market: in:2:1: reading 20,000 rows of 40,000 columns .*-Xmx")
        .containsPattern("alist: in:3:1: the file ends where a column's weight should be")
        .containsPattern("bits: in:\\d+:1: reading .* rows of 8,192 columns .*-Xmx");
    assertThat(child.waitFor()).isZero();
  }

  public static void main(String[] args) {
    attempt("fits", () -> readRepeated("X".repeat(8192), 10_000));
    attempt("random", () -> Tableau.random(20_000, 1));
    attempt("dense", () -> readRepeated("X".repeat(8192), 40_000));
    attempt("sparse", () -> readRepeated("X16000000", 1000));
    attempt("binary", () -> Texts.read(BinaryFileTest.withHeader(1, 20_000, 20_000)));
    attempt("market", () -> Texts.read("%%MatrixMarket matrix coordinate pattern\n20000 40000 0"));
    attempt("alist", () -> Texts.read("30000000 2\n1 1\n"));
    attempt("bits", () -> readRepeated("1".repeat(8192), 80_000));
  }

  private static Tableau readRepeated(String row, int times) {
    byte[] line = (row + "\n").getBytes(UTF_8);
    InputStream text =
        new SequenceInputStream(
            Collections.enumeration(
                Stream.generate(() -> new ByteArrayInputStream(line)).limit(times).toList()));
    return TableauFiles.read(text, "in").block();
  }

  private static void attempt(String name, Supplier<Tableau> work) {
    try {
      System.out.println(name + ": " + work.get().rows() + " rows");
    } catch (IllegalArgumentException refusal) {
      System.out.println(name + ": " + refusal.getMessage());
    }
  }
}
