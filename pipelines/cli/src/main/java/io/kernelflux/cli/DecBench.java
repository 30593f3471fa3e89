package io.kernelflux.cli;

import static io.kernelflux.ElementType.DOUBLE;
import static io.kernelflux.cli.Blocking.await;
import static java.util.Objects.requireNonNull;

import io.kernelflux.Device;
import io.kernelflux.DeviceScope;
import io.kernelflux.dec.Dec;
import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.DeviceField;
import io.kernelflux.dec.Explanation;
import io.kernelflux.dec.Expression;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.Hodge;
import io.kernelflux.dec.Mesh;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

@Command(
    name = "dec",
    description =
        "Times exterior calculus on a grid, with the diagonal star and fields on the device.")
final class DecBench implements Runnable {
  private static final double DIFFUSION = 0.05;
  private static final String ADVECTION = DIFFUSION + "*laplacian(u) - codiff(wedge(u,a))";
  private static final DecOptions OPTIONS = DecOptions.defaults().withHodge(Hodge.DIAGONAL);
  private static final Map<String, FieldType> TYPES =
      Map.of("u", FieldType.PRIMAL0, "a", FieldType.PRIMAL1, "b", FieldType.PRIMAL1);

  private static final List<Case> FUSED =
      List.of(
          new Case("wedge01", "wedge(u,a)", true),
          new Case("wedge11", "wedge(a,b)", true),
          new Case("laplacian", "laplacian(u)", true),
          new Case("advection-diffusion", ADVECTION, true));
  private static final Case UNFUSED = new Case("advection-diffusion-unfused", ADVECTION, false);

  @Option(
      names = "--triangles",
      paramLabel = "N",
      description = "The size of the nearest square grid; may be repeated. Default: 1000000.")
  private List<Long> sizes = List.of(1_000_000L);

  private final BenchCommand bench;

  DecBench(BenchCommand bench) {
    this.bench = bench;
  }

  @Override
  public void run() {
    List<Integer> sides = sizes.stream().map(DecBench::sideFor).toList();
    bench.run(
        (device, strategies, figures) ->
            sides.forEach(side -> new Trial(device, side, figures).run()));
  }

  private static int sideFor(long triangles) {
    if (triangles < 1) {
      throw new IllegalArgumentException(
          "--triangles must be 1 or more, but is " + triangles + ".");
    }
    return (int) Math.min(Math.round(Math.sqrt(triangles / 2.0)), Integer.MAX_VALUE);
  }

  private record Case(String name, Expression expression, boolean fusion) {
    Case(String name, String text, boolean fusion) {
      this(name, Expression.parse(text), fusion);
    }

    FieldType type() {
      return expression.type(2, TYPES);
    }

    Dec on(Device device) {
      return Dec.on(device, OPTIONS.withFusion(fusion));
    }

    Mono<Void> evaluate(Device device, Map<String, DeviceField> fields) {
      return on(device).evaluateInto(requireNonNull(fields.get(type().name())), expression, fields);
    }
  }

  /** The figures of one device on one grid. */
  private final class Trial {
    private final Device device;
    private final int side;
    private final Consumer<Fields> figures;

    Trial(Device device, int side, Consumer<Fields> figures) {
      this.device = device;
      this.side = side;
      this.figures = figures;
    }

    void run() {
      timeOperators();
      // From nothing to the first result of each expression: the mesh, its dual and all tables.
      Mono<Void> setUp =
          Mono.fromCallable(this::newFields)
              .subscribeOn(Schedulers.boundedElastic())
              .flatMap(
                  host ->
                      Dec.on(device, OPTIONS)
                          .using(
                              host,
                              fields ->
                                  Flux.fromIterable(FUSED)
                                      .concatMap(each -> each.evaluate(device, fields))
                                      .then()));
      figures.accept(time("setup", setUp));
    }

    private void timeOperators() {
      Map<String, Field> host = Blocking.awaitCall(this::newFields);
      Field u = requireNonNull(host.get("u"));
      Field a = requireNonNull(host.get("a"));
      List<Case> cases = new ArrayList<>(FUSED);
      cases.add(UNFUSED);
      long mostBytes = 0;
      for (Case each : cases) {
        Explanation plan = await(each.on(device).explain(each.expression(), u.mesh(), TYPES));
        mostBytes = each.fusion() ? Math.max(mostBytes, plan.bytes()) : mostBytes;
        each.on(device)
            .using(
                host,
                fields ->
                    blocking(
                        () ->
                            report(
                                each.name(),
                                each.evaluate(device, fields),
                                plan.launches(),
                                plan.bytes())))
            .block();
      }
      device.using(scope -> blocking(() -> timeBaseline(scope, u, a))).block();
      int length = (int) Math.min(mostBytes / (2 * Double.BYTES), 1 << 27);
      device.using(scope -> blocking(() -> timeCopy(scope, length))).block();
    }

    private void timeBaseline(DeviceScope scope, Field u, Field a) {
      CsrBaseline csr = await(CsrBaseline.upload(scope, DIFFUSION, u, a));
      figures.accept(time("laplacian-csr", device.launch(csr.steps().get(0))).add("launches", 1));
      Mono<Void> all = scope.execute(job -> csr.steps().forEach(job::launch));
      figures.accept(time("advection-diffusion-csr", all).add("launches", csr.steps().size()));
    }

    /** It moves as many bytes as the largest fused expression, and so meets the same caches. */
    private void timeCopy(DeviceScope scope, int length) {
      var from = await(scope.allocate(DOUBLE, length));
      var to = await(scope.allocate(DOUBLE, length));
      from.fill(1.0).block();
      report("copy", from.copyTo(0, to, 0, length), 1, 2L * Double.BYTES * length);
    }

    private void report(String name, Mono<Void> operation, int launches, long bytes) {
      Fields figure = time(name, operation);
      BigDecimal millis = (BigDecimal) requireNonNull(figure.asMap().get("millis"));
      BigDecimal speed = BigDecimal.valueOf(bytes, 6).divide(millis, 2, RoundingMode.DOWN);
      figures.accept(figure.add("launches", launches).add("gigabytesPerSecond", speed));
    }

    private Fields time(String name, Mono<Void> operation) {
      try (Bar bar = bench.bar(device.info().id() + " " + name)) {
        return new Fields()
            .add("device", device.info().id())
            .add("name", name)
            .add("triangles", 2L * side * side)
            .add(
                "millis",
                Stopwatch.bestMillis(Mono.empty(), operation, bench.timePerFigure(), bar));
      }
    }

    /** The operands, and a target for each type of result, on a new mesh. */
    private Map<String, Field> newFields() {
      Mesh mesh = Mesh.grid(side, side);
      Random random = new Random(1);
      Map<String, Field> fields = new HashMap<>();
      TYPES.forEach(
          (name, type) ->
              fields.put(name, Field.of(mesh, type, random.doubles(type.length(mesh)).toArray())));
      FUSED.forEach(each -> fields.put(each.type().name(), Field.constant(mesh, each.type(), 0)));
      return fields;
    }

    private Mono<Void> blocking(Runnable timing) {
      return Mono.fromRunnable(timing).subscribeOn(Schedulers.boundedElastic()).then();
    }
  }
}
