package io.kernelflux.dec;

import static io.kernelflux.dec.FieldType.PRIMAL0;
import static io.kernelflux.dec.FieldType.PRIMAL1;
import static io.kernelflux.dec.Samples.DIAGONAL;
import static io.kernelflux.dec.Samples.JVM;
import static io.kernelflux.dec.Samples.await;
import static io.kernelflux.dec.Samples.distance;
import static io.kernelflux.dec.Samples.evaluate;
import static io.kernelflux.dec.Samples.largest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.data.Percentage.withPercentage;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.dec.internal.compile.Target;
import io.kernelflux.dec.internal.run.Evaluation;
import io.kernelflux.dec.internal.run.Memory;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Mono;

/** Kernels that go through a lattice by runs must give what those that read every index do. */
class LatticeTest {
  private static final Mesh GRID = Mesh.grid(150, 110);
  private static final String ADVECTION = "0.05*laplacian(u) - codiff(wedge(u, a))";

  @ParameterizedTest
  @ValueSource(strings = {ADVECTION, "wedge(u, a)", "wedge(d(u), a)", "boundary(a)", "sharp(a)"})
  void onAGrid(String expression) {
    assertRunsAgree(GRID, expression, DecOptions.defaults());
  }

  @Test
  void onALineAndInABox() {
    assertRunsAgree(Mesh.line(20_000, 1), "d(u) * a", DIAGONAL);
    assertRunsAgree(Mesh.box(165, 9, 9), "d(a)", DIAGONAL);
  }

  @Test
  void aFlawEndsARun() {
    double[] points = GRID.points();
    points[3 * (151 * 30 + 40)] += 1e-10;
    int[] cells = GRID.simplices(2);
    int corner = 151 * 70 + 20;
    int[] turned = {corner, corner + 1, corner + 152, corner, corner + 152, corner + 151};
    System.arraycopy(turned, 0, cells, 6 * (150 * 70 + 20), 6);

    assertRunsAgree(Mesh.of(2, points, cells), ADVECTION, DIAGONAL);
  }

  @Test
  void aGradedGridReadsWeightsAndAUniformOneOnlyFields() {
    double[] points = DoubleStream.of(GRID.points()).map(x -> x + x * x).toArray();
    Mesh graded = Mesh.of(2, points, GRID.simplices(2));
    long fields = 8L * (2 * GRID.count(0) + GRID.count(1));
    long weights = 8L * 6 * GRID.count(0);

    assertThat(assertRunsAgree(GRID, ADVECTION, DIAGONAL)).isCloseTo(fields, withPercentage(15));
    assertThat(assertRunsAgree(graded, ADVECTION, DIAGONAL))
        .isCloseTo(fields + weights, withPercentage(5));
  }

  /** Returns the bytes that the runs move. */
  private static long assertRunsAgree(Mesh mesh, String text, DecOptions options) {
    Random random = new Random(1);
    Map<String, Field> fields =
        Map.of(
            "u", Samples.random(mesh, PRIMAL0, random), "a", Samples.random(mesh, PRIMAL1, random));
    Map<String, FieldType> types = Fields.mapValues(fields, Field::type);
    Expression expression = Expression.parse(text);
    Target wide = new Target(false, Precision.DOUBLE);
    Evaluation byRows = Plans.of(mesh).evaluation(expression, types, options, wide).compileHere();
    Mono<double[]> values =
        JVM.submit(
            job -> {
              Memory memory = new Memory(job, wide.real(), false);
              DeviceBuffer<?> result = memory.reals(byRows.type().length(mesh));
              byRows.addTo(
                  job,
                  Fields.buffers(byRows.inputs(), fields, field -> memory.upload(field.array())),
                  result,
                  options);
              return Memory.read(job, result);
            });
    Field expected = Field.of(mesh, byRows.type(), await(values));
    Explanation explanation = await(Dec.on(JVM, options).explain(expression, mesh, types));

    assertThat(explanation.steps().get(0).source()).contains("each run of rows");
    assertThat(distance(evaluate(options, text, fields), expected))
        .isLessThan(1e-12 * largest(expected));
    return explanation.bytes();
  }
}
