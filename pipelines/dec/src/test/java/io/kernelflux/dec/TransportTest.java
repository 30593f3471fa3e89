package io.kernelflux.dec;

import static io.kernelflux.dec.Exact.form;
import static io.kernelflux.dec.Exact.product;
import static io.kernelflux.dec.Exact.relativeError;
import static io.kernelflux.dec.FieldType.PRIMAL1;
import static io.kernelflux.dec.Samples.evaluate;
import static io.kernelflux.dec.Samples.last;
import static java.lang.Math.PI;
import static java.lang.Math.cos;
import static java.lang.Math.sin;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Forms that {@code lie} carries along a flow, with the default options on irregular meshes. */
class TransportTest {
  private static final double[] FLOW = {0.8, 0.6, 0.3};

  @ParameterizedTest
  @CsvSource({
    "0,MOVED,1,16,256",
    "1,MOVED,1,16,256",
    "0,MOVED,2,16,64",
    "1,MOVED,2,16,64",
    "2,MOVED,2,16,64",
    "0,GMSH,2,16,32",
    "1,GMSH,2,16,32",
    "2,GMSH,2,16,32",
    "0,MOVED,3,6,10",
    "1,MOVED,3,6,10",
    "2,MOVED,3,6,10",
    "3,MOVED,3,8,16",
    "0,GMSH,3,4,8",
    "1,GMSH,3,4,8",
    "2,GMSH,3,4,8",
    "3,GMSH,3,8,12"
  })
  void aFormArrivesAtFirstOrderOrBetter(int k, Irregular meshes, int n, int coarse, int fine) {
    double time = 0.15;
    ToDoubleFunction<Mesh> error =
        mesh ->
            relativeError(
                last(carried(bump(mesh, k, -time / 2), "-lie(a, x)", time, fine / 3)).field("x"),
                bump(mesh, k, time / 2));

    assertThat(meshes.order(n, coarse, fine, error)).isGreaterThan(1);
  }

  @ParameterizedTest
  @CsvSource({"1,1,16,64", "0,2,12,24", "1,2,12,24", "2,2,12,24", "2,3,6,10"})
  void aPrimalFormArrivesToo(int k, int n, int coarse, int fine) {
    FieldType type = FieldType.primal(k);
    ToDoubleFunction<Mesh> error =
        mesh ->
            relativeError(
                last(carried(bump(mesh, type, -0.075), "-lie(a, x)", 0.15, fine / 3)).field("x"),
                bump(mesh, type, 0.075));

    assertThat(Irregular.MOVED.order(n, coarse, fine, error)).isGreaterThan(1);
  }

  /** A rate of {@code +lie} carries against the flow, and so out at the other side. */
  @ParameterizedTest
  @CsvSource({"0,2,-", "1,2,-", "2,2,-", "2,2,''", "1,2,''", "1,3,-", "2,3,''", "1,1,-"})
  void aFormLeavesWithTheFlow(int k, int n, String sign) {
    Field start = bump(Irregular.MOVED.mesh(n, n == 3 ? 8 : 24), k, 0);

    Field end = last(carried(start, sign + "lie(a, x)", 3, n == 3 ? 30 : 90)).field("x");

    assertThat(product(end, end)).isLessThan(0.01 * product(start, start));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0|-(1 + 0*x) * lie(a, x)",
        "1|lie(a, x) / (0*x - 1)",
        "2|(2 + 0*x) * lie(a, x) - lie(a, x)"
      })
  void aFactorThatIsAFieldChangesNothingAtTheBoundary(int k, String rate) {
    Field start = bump(Irregular.MOVED.mesh(2, 12), k, 0);
    Field plain = last(carried(start, k == 2 ? "lie(a, x)" : "-lie(a, x)", 1, 30)).field("x");
    Field end = last(carried(start, rate, 1, 30)).field("x");

    assertThat(Samples.distance(end, plain)).isLessThan(1e-10 * Samples.largest(start));
  }

  @ParameterizedTest
  @CsvSource({"0,2,false", "1,2,false", "1,2,true", "2,2,true", "1,3,true", "2,3,false"})
  void noiseNeverGrows(int k, int n, boolean walls) {
    Mesh mesh = Irregular.MOVED.mesh(n, n == 3 ? 3 : 8);
    FieldType type = FieldType.dual(k);
    Field wall = walls ? Field.onBoundary(mesh, type) : Field.constant(mesh, type, 0);
    Map<String, Field> fields =
        Map.of("wall", wall, "y", Samples.random(mesh, FieldType.primal(n - k), new Random(1)));
    Field start = evaluate("(1 - wall) * star(y)", fields);
    Simulation noise = carried(start, "lie(a, x)", 20, 400);

    Field end = last(noise.withFixed("x", wall)).field("x");

    assertThat(product(end, end)).isLessThan(4 * product(start, start));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void primalNoiseLeavesWithTheFlow(int k) {
    Mesh mesh = Irregular.MOVED.mesh(2, 8);
    Field start = Samples.random(mesh, FieldType.primal(k), new Random(1));

    Field end = last(carried(start, "lie(a, x)", 10, 200)).field("x");

    assertThat(product(end, end)).isLessThan(0.1 * product(start, start));
  }

  @ParameterizedTest
  @CsvSource({
    "DUAL1,2,3,3",
    "DUAL1,3,4,6",
    "DUAL2,3,3,3",
    "PRIMAL1,2,4,6",
    "PRIMAL2,3,3,3",
    "PRIMAL2,2,5,0"
  })
  void aFlowThatStretchesChangesAConstantForm(FieldType type, int n, double first, double second) {
    Mesh lattice = n == 2 ? Mesh.grid(20, 20) : Mesh.box(12, 12, 12);
    Field a = form(lattice, PRIMAL1, (x, y, z) -> 2 * x, (x, y, z) -> 3 * y + x);
    Field x = form(lattice, type, constant(1), constant(2));
    // A flux p changes by p div a - p.grad a, a covector by (grad a).p, and a density by p div a.
    Field expected = form(lattice, type, constant(first), constant(second));

    Simulation step =
        Simulation.of(Map.of("a", a, "x", x, "y", Field.constant(lattice, x.type(), 0)), 1, 1)
            .withRate("y", "lie(a, x)")
            .withIntegrator(Integrator.EULER);
    Field error = evaluate("y - z", Map.of("y", last(step).field("y"), "z", expected));

    assertThat(Samples.largestNear(error, 0.5, 0.5, n == 2 ? 0 : 0.5))
        .isLessThan(0.01 * Samples.largest(expected));
  }

  @Test
  void aDensityInAClosedBoxKeepsItsTotal() {
    Mesh mesh = Irregular.MOVED.mesh(2, 12);
    Field cell =
        form(
            mesh,
            PRIMAL1,
            (x, y, z) -> sin(PI * x) * cos(PI * y),
            (x, y, z) -> -cos(PI * x) * sin(PI * y));
    Field start = bump(mesh, 2, 0.2);
    Simulation stirred =
        Simulation.of(Map.of("a", cell, "x", start), 0.02, 50).withRate("x", "-lie(a, x)");

    Field end = last(stirred).field("x");

    assertThat(relativeError(end, start)).isGreaterThan(0.5);
    assertThat(Arrays.stream(end.array()).sum())
        .isCloseTo(Arrays.stream(start.array()).sum(), within(1e-14));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void aFormTurnsWithASphere(int k) {
    double[] errors = new double[2];
    for (int i = 0; i < errors.length; i++) {
      Mesh sphere = Mesh.icosphere(2 + i);
      Field spin = form(sphere, PRIMAL1, (x, y, z) -> -y, (x, y, z) -> x);
      Simulation quarterTurn =
          Simulation.of(Map.of("a", spin, "x", turned(sphere, k, (x, y, z) -> x * z)), PI / 40, 20)
              .withRate("x", "-lie(a, x)");
      errors[i] =
          relativeError(last(quarterTurn).field("x"), turned(sphere, k, (x, y, z) -> y * z));
    }

    assertThat(errors[1]).isLessThan(0.5 * errors[0]).isLessThan(0.1);
  }

  private static Field turned(Mesh sphere, int k, Field.Function function) {
    return k == 1
        ? evaluate("star(d(u))", Map.of("u", Field.atVertices(sphere, function)))
        : form(sphere, FieldType.dual(k), function);
  }

  private static Simulation carried(Field x, String rate, double time, int steps) {
    Mesh mesh = x.mesh();
    Field.Function[] flow =
        Arrays.stream(FLOW, 0, mesh.dimension())
            .mapToObj(TransportTest::constant)
            .toArray(Field.Function[]::new);
    return Simulation.of(Map.of("a", form(mesh, PRIMAL1, flow), "x", x), time / steps, steps)
        .withRate("x", rate);
  }

  /** A dual k-form that the flow has carried from the middle for some time. */
  private static Field bump(Mesh mesh, int k, double time) {
    return bump(mesh, FieldType.dual(k), time);
  }

  private static Field bump(Mesh mesh, FieldType type, double time) {
    int n = mesh.dimension();
    Field.Function height =
        (x, y, z) -> {
          double[] at = {x, y, z};
          double squares = 0;
          for (int axis = 0; axis < n; axis++) {
            squares += Math.pow(at[axis] - 0.5 - time * FLOW[axis], 2);
          }
          return Math.exp(-squares / 0.03);
        };
    return type.degree() % n == 0
        ? form(mesh, type, height)
        : form(mesh, type, height, (x, y, z) -> -0.7 * height.at(x, y, z));
  }

  private static Field.Function constant(double value) {
    return (x, y, z) -> value;
  }
}
