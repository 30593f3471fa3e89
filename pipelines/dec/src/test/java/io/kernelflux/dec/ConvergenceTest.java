package io.kernelflux.dec;

import static io.kernelflux.dec.Exact.form;
import static io.kernelflux.dec.Exact.relativeError;
import static io.kernelflux.dec.FieldType.PRIMAL0;
import static io.kernelflux.dec.Samples.JVM;
import static io.kernelflux.dec.Samples.await;
import static io.kernelflux.dec.Samples.evaluate;
import static io.kernelflux.dec.Samples.largest;
import static io.kernelflux.dec.Samples.last;
import static java.lang.Math.PI;
import static java.lang.Math.cos;
import static java.lang.Math.sin;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With the default options, on irregular meshes, solutions converge to the exact ones. */
class ConvergenceTest {
  @ParameterizedTest
  @CsvSource({"MOVED,1,16,64", "MOVED,2,8,32", "MOVED,3,6,12", "GMSH,2,8,32", "GMSH,3,4,12"})
  void poissonWithFixedValuesIsOfSecondOrder(Irregular meshes, int n, int coarse, int fine) {
    ToDoubleFunction<Mesh> error =
        mesh -> {
          Field bump = Field.atVertices(mesh, product(n, x -> sin(PI * x)));
          Field saddle = Field.atVertices(mesh, (x, y, z) -> x * y + x);
          Map<String, Field> fields =
              Map.of("bump", bump, "saddle", saddle, "wall", Field.onBoundary(mesh, PRIMAL0));
          String source = -n * PI * PI + "*bump";
          return relativeError(
              evaluate("poisson(" + source + ", wall, saddle) - saddle", fields), bump);
        };

    assertThat(meshes.order(n, coarse, fine, error)).isGreaterThan(1.8);
  }

  @Test
  void aSolidsLaplacianOfASaddleIsZero() {
    Mesh box = Mesh.box(4, 4, 4);
    Field saddle = Field.atVertices(box, (x, y, z) -> x * y);
    Map<String, Field> fields = Map.of("u", saddle, "wall", Field.onBoundary(box, PRIMAL0));

    assertThat(largest(evaluate("(1 - wall) * laplacian(u)", fields))).isLessThan(1e-12);
  }

  /** No heat leaves a primal 0-form. A dual one is held at 0 beyond the boundary. */
  @ParameterizedTest
  @CsvSource({
    "PRIMAL0,MOVED,1,8,32", "PRIMAL0,MOVED,2,8,32", "PRIMAL0,MOVED,3,4,12", "PRIMAL0,GMSH,2,8,32",
    "PRIMAL0,GMSH,3,4,12", "DUAL0,MOVED,1,8,32", "DUAL0,MOVED,2,4,12", "DUAL0,MOVED,3,2,4",
    "DUAL0,GMSH,2,4,8"
  })
  void heatConverges(FieldType type, Irregular meshes, int n, int coarse, int fine) {
    double time = 0.005;
    Field.Function mode = product(n, x -> type == PRIMAL0 ? cos(PI * x) : sin(PI * x));
    ToDoubleFunction<Mesh> error =
        mesh -> {
          Field start = form(mesh, type, mode);
          Simulation heat =
              Simulation.of(Map.of("u", start), time, 1)
                  .withRate("u", "laplacian(u)")
                  .withIntegrator(Integrator.ADAPTIVE);
          Field decayed = evaluate(Math.exp(-n * PI * PI * time) + "*u", Map.of("u", start));
          return relativeError(last(heat).field("u"), decayed);
        };

    assertThat(meshes.order(n, coarse, fine, error)).isGreaterThan(1);
  }

  @ParameterizedTest
  @CsvSource({"PRIMAL0,2", "PRIMAL0,3", "DUAL0,2"})
  void heatIsConservedWhereNoneLeaves(FieldType type, int n) {
    Mesh mesh =
        type == PRIMAL0
            ? Irregular.MOVED.mesh(n, 4)
            : Samples.scrambled(Mesh.icosphere(1), new Random(1));
    Field start = form(mesh, type, (x, y, z) -> 2 + x * y);
    Field one = Field.constant(mesh, type, 1);

    Field end =
        last(Simulation.of(Map.of("u", start), 1e-3, 20).withRate("u", "laplacian(u)")).field("u");

    assertThat(relativeError(end, start)).isGreaterThan(1e-3);
    assertThat(Exact.product(end, one)).isCloseTo(Exact.product(start, one), within(1e-12));
  }

  /** RK4 takes (w dt)^6 / 72 of the energy at frequency w in each step, and never adds any. */
  @ParameterizedTest
  @CsvSource({"0,MOVED,2,4", "0,MOVED,3,3", "0,GMSH,2,4", "1,MOVED,2,3", "1,MOVED,3,2"})
  void aWaveKeepsItsEnergyOverFortyCrossings(int k, Irregular meshes, int n, int side) {
    Mesh mesh = meshes.mesh(n, side);
    Field start = form(mesh, FieldType.primal(k), lowestMode(n, k));
    int steps = 600;

    List<Double> energies =
        await(
                Dec.on(JVM)
                    .simulate(wave(start, 40.0 / steps, steps).withSnapshotEvery(50))
                    .collectList())
            .stream()
            .map(now -> energy(now.field("e")) + energy(now.field("b")))
            .toList();

    assertThat(energies).isSortedAccordingTo(Comparator.reverseOrder());
    assertThat(energies.get(energies.size() - 1)).isGreaterThan(0.97 * energies.get(0));
  }

  @ParameterizedTest
  @CsvSource({
    "0,MOVED,2,4", "0,MOVED,2,16", "0,MOVED,3,4", "0,MOVED,3,8", "0,GMSH,2,32", "0,GMSH,3,12",
    "1,MOVED,2,4", "1,MOVED,2,16", "1,MOVED,3,3", "1,MOVED,3,6", "1,GMSH,2,8", "1,GMSH,3,4"
  })
  void aCavityRingsAtItsLowestFrequency(int k, Irregular meshes, int n, int side) {
    double exact = (n - k) * PI * PI;
    Field start = form(meshes.mesh(n, side), FieldType.primal(k), lowestMode(n, k));
    double time = PI / 2 / Math.sqrt(exact);

    Field end = last(wave(start, time / (2 * side), 2 * side)).field("e");

    double frequency = Math.acos(Exact.product(end, start) / energy(start)) / time;
    assertThat(frequency * frequency / exact)
        .isCloseTo(1, within((k == 0 ? 3.0 : 1) / side / side));
  }

  /** The scalar wave for k = 0, and Maxwell's equations for k = 1. */
  static Simulation wave(Field e, double dt, int steps) {
    Mesh mesh = e.mesh();
    int k = e.type().degree();
    Field b = Field.constant(mesh, FieldType.primal(k + 1), 0);
    Simulation wave =
        Simulation.of(Map.of("e", e, "b", b), dt, steps)
            .withRate("b", "-d(e)")
            .withRate("e", k * mesh.dimension() == 3 ? "codiff(b)" : "-codiff(b)");
    return wave.withFixed("e", Field.onBoundary(mesh, e.type()));
  }

  /** For k = 1 it is the x component, which is free along x. */
  static Field.Function lowestMode(int n, int k) {
    return (x, y, z) -> (k == 0 ? sin(PI * x) : 1) * sin(PI * y) * (n == 3 ? sin(PI * z) : 1);
  }

  private static double energy(Field x) {
    return Exact.product(x, x);
  }

  private static Field.Function product(int n, DoubleUnaryOperator factor) {
    return (x, y, z) ->
        DoubleStream.of(x, y, z).limit(n).map(factor).reduce(1, (all, each) -> all * each);
  }
}
