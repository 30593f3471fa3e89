package io.kernelflux.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Runs in a JVM of its own, which dies at the first OutOfMemoryError even if that is caught. */
class DecSmallHeapTest {
  private static final String TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
  private static final String PLY =
      "ply\nformat binary_little_endian 1.0\nelement vertex %d\n"
          + "property float x\nproperty float y\nproperty float z\nend_header\n";
  private static final String GMSH = "$MeshFormat\n4.1 0 8\n$EndMeshFormat\n$Nodes\n";

  @Test
  void hostileInputIsRefusedUnder256MiB() throws Exception {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseG1GC",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                DecSmallHeapTest.class.getName())
            .redirectErrorStream(true)
            .start();

    assertThat(new String(child.getInputStream().readAllBytes(), UTF_8))
        .containsPattern("truncated 2 .*<stdin>:4: the file ends")
        .containsPattern("index 2 .*<stdin>:5: vertex index 2147483647 is out of range")
        .containsPattern("nan 2 .*<stdin>:5: a coordinate must be a finite number")
        .containsPattern("ply 2 .*<stdin>:3: .* 2147483648, but must be")
        .containsPattern("ply-within-limit 2 .*ends at vertex 0 of 100000000")
        .containsPattern("stl 2 .* 2147483648, but must be")
        .containsPattern("off 2 .*<stdin>:2: .* 2147483648, but must be")
        .containsPattern("gmsh 2 .*<stdin>:5: .* 2147483648, but must be")
        .containsPattern("gmsh-within-limit 2 .*ends at node tag 1 of 100000000")
        .containsPattern("endless-vertices 2 .*no room.*-Xmx")
        .containsPattern("endless-polygon 2 .*no room.*-Xmx")
        .containsPattern("endless-word 2 .*a word of over 4096 bytes")
        .containsPattern("grid 2 .*50,000,000 cells needs .*-Xmx")
        .containsPattern("parentheses 2 .*(deep|nest)")
        .containsPattern("calls 2 .*(deep|nest)")
        .containsPattern("signs 2 .*(deep|nest)");
    assertThat(child.waitFor()).isZero();
  }

  public static void main(String[] args) {
    info("truncated", TRIANGLE.substring(0, TRIANGLE.length() - 3), "");
    info("index", TRIANGLE + "f 1 2 2147483647", "");
    info("nan", TRIANGLE + "v 0 NaN 0", "");
    info("ply", PLY.formatted(1L << 31), "");
    info("ply-within-limit", PLY.formatted(100_000_000), "");
    info("stl", "\0".repeat(83) + "\u0080", "");
    info("off", "OFF\n2147483648 1 0\n", "");
    info("gmsh", GMSH + "1 2147483648 1 2147483648\n", "");
    info("gmsh-within-limit", GMSH + "1 100000000 1 100000000\n3 1 0 100000000\n1\n", "");
    info("endless-vertices", PLY.formatted(100_000_000), "\0");
    info("endless-polygon", TRIANGLE + "f", " 1");
    info("endless-word", "v ", "1");
    attempt("grid", InputStream.nullInputStream(), "mesh", "info", "grid:5000");
    eval("parentheses", "(".repeat(10_000) + "u" + ")".repeat(10_000));
    eval("calls", "star(".repeat(10_000) + "u" + ")".repeat(10_000));
    eval("signs", "-".repeat(10_000) + "u");
  }

  /** The file is its start and then a few gigabytes of the filler. */
  private static void info(String name, String start, String filler) {
    byte[] block = filler.repeat(1 << 20).getBytes(ISO_8859_1);
    Stream<byte[]> parts =
        Stream.concat(
            Stream.of(start.getBytes(ISO_8859_1)), Collections.nCopies(4096, block).stream());
    InputStream file =
        new SequenceInputStream(
            Collections.enumeration(parts.map(ByteArrayInputStream::new).toList()));
    attempt(name, file, "mesh", "info", "-");
  }

  private static void eval(String name, String expression) {
    InputStream none = InputStream.nullInputStream();
    attempt(name, none, "dec", "eval", "grid:1", "--define=u=x", "--expr=" + expression);
  }

  private static void attempt(String name, InputStream in, String... args) {
    Run run = Run.on(in, OutputStream.nullOutputStream(), args);
    System.out.print(name + " " + run.status() + " " + run.err());
  }
}
