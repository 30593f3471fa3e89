package io.kernelflux.cli.workloads;

import static io.kernelflux.cli.workloads.Workload.await;
import static java.util.Objects.requireNonNull;

import io.kernelflux.Device;
import io.kernelflux.Launch;
import io.kernelflux.dec.Dec;
import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.DeviceField;
import io.kernelflux.dec.Explanation;
import io.kernelflux.dec.Expression;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.Hodge;
import io.kernelflux.dec.Mesh;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Exterior calculus on a surface, with the diagonal star and the fields on the device. */
public final class DecWorkloads {
  /** The names of all but the set-up. */
  public static final List<String> NAMES =
      List.of(
          "wedge01",
          "wedge11",
          "laplacian",
          "advection-diffusion",
          "advection-diffusion-unfused",
          "laplacian-csr",
          "advection-diffusion-csr",
          "copy");

  private static final double DIFFUSION = 0.05;
  private static final DecOptions OPTIONS = DecOptions.defaults().withHodge(Hodge.DIAGONAL);
  private static final Map<String, FieldType> TYPES =
      Map.of("u", FieldType.PRIMAL0, "a", FieldType.PRIMAL1, "b", FieldType.PRIMAL1);

  private static final Expression WEDGE01 = Expression.parse("wedge(u,a)");
  private static final Expression WEDGE11 = Expression.parse("wedge(a,b)");
  private static final Expression LAPLACIAN = Expression.parse("laplacian(u)");
  private static final Expression ADVECTION =
      Expression.parse(DIFFUSION + "*laplacian(u) - codiff(wedge(u,a))");
  private static final List<Expression> EXPRESSIONS =
      List.of(WEDGE01, WEDGE11, LAPLACIAN, ADVECTION);

  private final Mesh mesh;

  /** The operands, and a target for each type of result. */
  private final Map<String, Field> host = new HashMap<>();

  public DecWorkloads(Mesh mesh) {
    this.mesh = mesh;
    Random random = new Random(1);
    TYPES.forEach(
        (name, type) ->
            host.put(name, Field.of(mesh, type, random.doubles(type.length(mesh)).toArray())));
    for (Expression each : EXPRESSIONS) {
      host.put(targetOf(each), Field.constant(mesh, each.type(2, TYPES), 0));
    }
  }

  /** The side of the square grid that is nearest to so many triangles. */
  public static int sideFor(long triangles) {
    return (int) Math.min(Math.round(Math.sqrt(triangles / 2.0)), Integer.MAX_VALUE);
  }

  /**
   * From nothing to the first result of each expression: a square grid, its dual and all tables.
   */
  public static Workload setUp(Device device, int side) {
    Dec dec = Dec.on(device, OPTIONS);
    return Workload.of(
            Mono.fromCallable(() -> new DecWorkloads(Mesh.grid(side, side)).host)
                .subscribeOn(Schedulers.boundedElastic())
                .flatMap(host -> dec.using(host, fields -> evaluateAll(dec, fields))))
        .with(Workload.SIZE, 2L * side * side);
  }

  /** One of the {@link #NAMES}. */
  public Workload named(Device device, String name) {
    Dec dec = Dec.on(device, OPTIONS);
    Workload workload =
        switch (name) {
          case "wedge01" -> expression(dec, WEDGE01);
          case "wedge11" -> expression(dec, WEDGE11);
          case "laplacian" -> expression(dec, LAPLACIAN);
          case "advection-diffusion" -> expression(dec, ADVECTION);
          case "advection-diffusion-unfused" ->
              expression(Dec.on(device, OPTIONS.withFusion(false)), ADVECTION);
          case "laplacian-csr" -> baseline(device, 1);
          case "advection-diffusion-csr" -> baseline(device, Integer.MAX_VALUE);
          case "copy" -> copy(device, dec);
          default -> throw new IllegalArgumentException(name + " is not one of " + NAMES + ".");
        };
    return workload.with(Workload.SIZE, mesh.count(2));
  }

  private Workload expression(Dec dec, Expression expression) {
    Explanation plan = await(dec.explain(expression, mesh, TYPES));
    Map<String, DeviceField> fields = new HashMap<>();
    host.forEach((name, field) -> fields.put(name, await(dec.upload(field))));
    return Workload.of(evaluate(dec, expression, fields))
        .with(Workload.LAUNCHES, plan.launches())
        .with(Workload.BYTES, plan.bytes())
        .releasedBy(Flux.fromIterable(fields.values()).flatMap(DeviceField::close).then());
  }

  private Workload baseline(Device device, int mostSteps) {
    Field u = requireNonNull(host.get("u"));
    Field a = requireNonNull(host.get("a"));
    CsrBaseline csr = await(CsrBaseline.upload(device, DIFFUSION, u, a));
    List<Launch> steps = csr.steps().stream().limit(mostSteps).toList();
    return Workload.of(device.execute(job -> steps.forEach(job::launch)))
        .with(Workload.LAUNCHES, steps.size())
        .releasedBy(csr.close());
  }

  /** It moves as many bytes as the largest fused expression, and so meets the same caches. */
  private Workload copy(Device device, Dec dec) {
    long mostBytes = 0;
    for (Expression each : EXPRESSIONS) {
      mostBytes = Math.max(mostBytes, await(dec.explain(each, mesh, TYPES)).bytes());
    }
    return CopyBaseline.moving(device, Math.min(mostBytes, 1L << 31), 1);
  }

  private static Mono<Void> evaluateAll(Dec dec, Map<String, DeviceField> fields) {
    return Flux.fromIterable(EXPRESSIONS).concatMap(each -> evaluate(dec, each, fields)).then();
  }

  private static Mono<Void> evaluate(
      Dec dec, Expression expression, Map<String, DeviceField> fields) {
    return dec.evaluateInto(requireNonNull(fields.get(targetOf(expression))), expression, fields);
  }

  private static String targetOf(Expression expression) {
    return expression.type(2, TYPES).name();
  }
}
