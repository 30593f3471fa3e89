package io.kernelflux.conformance;

import static io.kernelflux.dec.FieldType.PRIMAL0;

import io.kernelflux.Device;
import io.kernelflux.dec.Dec;
import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.Eigenproblem;
import io.kernelflux.dec.Equation;
import io.kernelflux.dec.Expression;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.Hodge;
import io.kernelflux.dec.Integrator;
import io.kernelflux.dec.Mesh;
import io.kernelflux.dec.Precision;
import io.kernelflux.dec.Simulation;
import io.kernelflux.dec.SolverException;
import java.util.Map;
import java.util.stream.IntStream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Launches each of its pipeline's kernels on a tiny input, to be checked for races. */
final class DecWorkloads {
  /** Has every construct that the generator writes for a small mesh. */
  private static final String MIXED =
      "sqrt(abs(u)) / exp(u) - codiff(wedge(u, a)) + toprimal(star(wedge(a, d(u))))";

  private DecWorkloads() {}

  static Mono<Void> all(Device device) {
    DecOptions diagonal = DecOptions.defaults().withHodge(Hodge.DIAGONAL);
    Dec dec = Dec.on(device);
    Dec hasty = Dec.on(device, DecOptions.defaults().withSolverIterations(2));
    Mesh mesh = Mesh.grid(2, 1);
    Map<String, Field> tiny = fields(mesh);
    Simulation heat =
        Simulation.of(tiny, 1e-4, 1)
            .withRate("u", "laplacian(u)")
            .withFixed("u", Field.constant(mesh, PRIMAL0, 0));
    return Flux.concat(
            dec.evaluate(MIXED, tiny),
            Dec.on(device, diagonal.withPrecision(Precision.SINGLE)).evaluate(MIXED, tiny),
            // Just large enough for unrolled rows, and for a second level of partial sums.
            Dec.on(device, diagonal)
                .evaluate(DecTests.ADVECTION_DIFFUSION, fields(DecMeshes.gridWithAFan(31, 9))),
            hasty
                .evaluate("poisson(u - mean(u))", fields(Mesh.line(1030, 1)))
                .onErrorComplete(SolverException.class),
            hasty.evaluate("star(star(a))", tiny).onErrorComplete(SolverException.class),
            hasty
                .solve(Equation.of(mesh, "u", PRIMAL0, "laplacian(u) + u = 1"), Map.of())
                .onErrorComplete(SolverException.class),
            dec.eigen(Eigenproblem.of(Mesh.line(1, 1), "u", PRIMAL0, "laplacian(u)", 2), Map.of()),
            dec.using(
                fields(scatteredLine()),
                own -> dec.evaluateInto(own.get("u"), Expression.parse("boundary(a)"), own)),
            dec.simulate(heat),
            dec.simulate(heat.withIntegrator(Integrator.ADAPTIVE)))
        .then();
  }

  private static Map<String, Field> fields(Mesh mesh) {
    return Map.of(
        "u",
        Field.atVertices(mesh, (x, y, z) -> x * x + y),
        "a",
        Field.constant(mesh, FieldType.PRIMAL1, 0.25));
  }

  /** Large enough to be renumbered, and with a step of 2,477 from each vertex to the next. */
  private static Mesh scatteredLine() {
    int[] ends = IntStream.range(0, 2 * 6000).map(i -> (i + 1) / 2 * 2477 % 6001).toArray();
    return Mesh.of(1, Mesh.line(6000, 1).points(), ends);
  }
}
