package io.kernelflux.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The mesh is a 4 by 3 rectangle cut in two, and the 1-form a is dx. */
class DecEvalCommandTest {
  private static final String ADVECTION = "0.05*laplacian(u) - codiff(wedge(u,a))";

  @TempDir Path folder;

  @BeforeEach
  void writeInputs() throws IOException {
    Files.writeString(
        folder.resolve("mesh.obj"), "v 0 0 0\nv 4 0 0\nv 0 3 0\nv 4 3 0\nf 1 2 3\nf 2 4 3\n");
    Files.writeString(folder.resolve("u=1.txt"), "1\n2\n4\n8\n");
    Files.writeString(folder.resolve("a.txt"), "4\n0\n-4\n0\n4\n");
  }

  @Test
  void printsANumber() {
    assertThat(
            Run.of("dec", "eval", "line:2", "--define", "u=x", "--expr", "sum(u^2) + max(u)")
                .result())
        .isEqualTo("2.25\n");
    assertThat(Run.of("dec", "eval", "line:2", "--expr", "integral(3)").result())
        .isEqualTo("3.0\n");
  }

  @Test
  void printsAValueOrAVectorALine() {
    assertThat(eval("d(u)").result()).isEqualTo("1.0\n3.0\n2.0\n6.0\n4.0\n");
    String vectors = eval("sharp_alt(a)").result();
    assertThat(vectors).hasLineCount(4);
    assertThat(numbers(vectors))
        .containsExactly(new double[] {1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0}, within(1e-14));
  }

  @Test
  void takesTheStarTheFusionAndThePrecision() {
    assertThat(numbers(eval("laplacian(u)").result()))
        .containsExactly(new double[] {19.0 / 16, 29.0 / 32, -0.125, -2.75}, within(1e-14));
    double[] expected = {-0.858276, 1.490871, -2.813886, 3.504305};
    for (String option : new String[] {"--device=jvm", "--no-fusion", "--precision=SINGLE"}) {
      assertThat(numbers(eval(ADVECTION, "--hodge", "diagonal", option).result()))
          .containsExactly(expected, within(2e-6));
    }
    assertThat(numbers(eval("u/10", "--precision", "single").result())[0]).isEqualTo((double) 0.1f);
  }

  @Test
  void anExpressionMayStartWithAMinus() {
    for (String name : new String[] {"h", "omega", "w"}) {
      assertThat(numbers(eval("-" + name, "--define", name + "=u").result()))
          .containsExactly(-1, -2, -4, -8);
    }
  }

  @Test
  void explainsInsteadOfEvaluating() {
    String fused = eval(ADVECTION, "--explain").result();

    assertThat(fused).contains("bytes");
    assertThat(eval(ADVECTION, "--explain", "--no-fusion").result().lines().count())
        .isGreaterThan(fused.lines().count());
  }

  @Test
  void definesFieldsFromCoordinatesButOnlyOnRequest() {
    assertThat(numbers(eval("b - a", "--define", "f=x+0*u", "--define", "b=d(f)").result()))
        .containsOnly(0);
    assertThat(eval("d(x)").status()).isEqualTo(2);
  }

  @Test
  void aVertexThatNoFaceUsesLeavesTheLaplacianFinite() {
    String obj = "v 0 0 0\nv 1 0 0\nv 7 7 7\nv 0 1 0\nf 1 2 4\n";
    Run run = Run.withInput(obj, "dec", "eval", "-", "--define", "u=x", "--expr", "laplacian(u)");

    assertThat(run.err()).contains("no cell uses 1 of the 4 vertices");
    assertThat(numbers(run.out())).containsExactly(new double[] {3, -3, 0}, within(1e-14));
  }

  @Test
  void writesTheFormatThatTheFileNameAsksFor() throws IOException {
    for (String name : new String[] {"r.txt", "r.vtu", "r.PNG"}) {
      assertThat(eval("u", "-o", path(name), "--size", "300x200").result()).isEmpty();
    }

    assertThat(folder.resolve("r.txt")).hasContent("1.0\n2.0\n4.0\n8.0\n");
    assertThat(folder.resolve("r.vtu")).content().contains("Name=\"result\"");
    assertThat(Files.readAllBytes(folder.resolve("r.PNG"))).startsWith(0x89, 'P', 'N', 'G');
  }

  @Test
  void notesValuesThatAreNotFinite() {
    Run run = eval("sqrt(u - 2)");

    assertThat(run.out()).startsWith("NaN\n0.0\n");
    assertThat(run.err()).contains("1 of 4 values are not finite");
  }

  @Test
  void refusesBadFields() {
    String a = path("a.txt");

    assertThat(eval("u", "--field", "v:primal0=" + a).refusal()).contains(a, "5 values", "has 4");
    assertThat(eval("u", "--field", "v:primal3=" + a).refusal()).contains("primal3");
    assertThat(eval("u", "--field", "v:edges=" + a).refusal()).contains("primal0");
    assertThat(eval("u", "--field", "v=" + a).refusal()).contains("NAME:TYPE=FILE");
    assertThat(eval("u", "--field", "u:primal1=" + a).refusal()).contains("u is given twice");
    assertThat(eval("u", "--field", "x[0];:primal1=" + a).refusal()).contains("cannot name");
    assertThat(eval("u", "--field", "v:primal1=absent").refusal()).contains("Cannot read absent");
    assertThat(eval("u", "--dual", "voronoi").refusal()).contains("barycentric, circumcentric");
  }

  @Test
  void aRefusalLeavesTheOldOutput() throws IOException {
    Path old = Files.writeString(folder.resolve("old.txt"), "kept");
    Run run = eval("u + a", "-o", old.toString());

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("position 2", "primal0", "primal1");
    assertThat(old).hasContent("kept");
  }

  static double[] numbers(String text) {
    return Arrays.stream(text.strip().split("\\s+")).mapToDouble(Double::parseDouble).toArray();
  }

  private Run eval(String expression, String... options) {
    Stream<String> start =
        Stream.of(
            "dec",
            "eval",
            path("mesh.obj"),
            "--field",
            "u:primal0=" + path("u=1.txt"),
            "--field=a:primal1=" + path("a.txt"),
            "--expr",
            expression);
    return Run.of(Stream.concat(start, Stream.of(options)).toArray(String[]::new));
  }

  private String path(String name) {
    return folder.resolve(name).toString();
  }
}
