package io.kernelflux.conformance;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.Loop;
import io.kernelflux.dec.Dec;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.Mesh;
import io.kernelflux.dec.Simulation;
import io.kernelflux.stabilizer.DeviceTableau;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import io.kernelflux.testkit.Leaks;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.reactivestreams.Publisher;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Every operation under every operator that can lose one. A new operation adds a row. */
interface LeakTests extends OnDevice {
  int ROUNDS = 4;

  /** Work that takes memory and promises to give it back. */
  interface Operation extends Function<Device, Publisher<?>> {}

  /** Runs it, mostly not to its end. */
  interface Operator extends Function<Flux<?>, Publisher<?>> {}

  static List<Named<Operation>> operations() {
    Tableau state = Tableau.random(200, 1);
    Map<String, Field> heat = Map.of("u", Field.atVertices(Mesh.icosphere(1), (x, y, z) -> z));
    Simulation cooling =
        Simulation.of(heat, 1e-3, 6).withRate("u", "laplacian(u)").withSnapshotEvery(2);
    return List.of(
        named("allocate in a scope", d -> d.using(s -> s.allocate(INT, 10).then())),
        named(
            "many in a scope",
            d -> d.usingMany(s -> Flux.range(1, 5).flatMap(n -> s.allocate(LONG, n)))),
        named(
            "large round trip",
            d -> d.using(s -> s.upload(INT, new int[100_000]).flatMap(DeviceBuffer::read))),
        named("scratch", d -> d.submit(job -> job.read(job.scratch(INT, 10), 0, 10))),
        named(
            "launch",
            d -> d.using(s -> s.allocate(INT, 9).flatMap(x -> d.launch(Kernels.affine(x, 1, 1))))),
        named(
            "watched loop", d -> d.usingMany(s -> s.allocate(INT, 2).flatMapMany(LeakTests::loop))),
        named(
            "failing body",
            d -> d.using(s -> s.allocate(INT, 1).flatMap(x -> x.read(1, 1))).onErrorComplete()),
        named("reserving scope", d -> d.using(1000, s -> s.allocate(INT, 10).then())),
        named(
            "exclusive section",
            d ->
                d.using(
                    s ->
                        s.allocate(INT, 1)
                            .flatMap(x -> d.exclusively(List.of(x), x.fill(1).then(x.read()))))),
        named("solve", d -> Dec.on(d).evaluate("poisson(u)", heat)),
        named("simulate", d -> Dec.on(d).simulate(cooling)),
        named("canonicalize", d -> Stabilizers.on(d).canonicalize(state)),
        named(
            "resident tableau",
            d -> Stabilizers.on(d).using(state, t -> t.canonicalize().then(t.download()))),
        named(
            "canonicalize with progress",
            d -> Stabilizers.on(d).usingMany(state, DeviceTableau::canonicalizeWithProgress)));
  }

  static List<Named<Operator>> operators() {
    Mono<Long> soon = Mono.delay(Duration.ofNanos(200_000));
    return List.of(
        named("none", work -> work),
        named("cancel at once", work -> Mono.fromRunnable(() -> work.subscribe().dispose())),
        named("next", Flux::next),
        named("timeout", work -> work.timeout(soon).onErrorComplete(TimeoutException.class)),
        named("firstWithSignal", work -> Flux.firstWithSignal(work, work, work)),
        named("publishOn", work -> work.repeat(2).publishOn(Schedulers.parallel()).next()),
        named("flatMapSequential", work -> Flux.range(0, 4).flatMapSequential(i -> work).next()),
        named("switchMap", work -> Flux.range(0, 4).switchMap(i -> work)),
        named("zip with empty", work -> Flux.zip(work, soon.then())),
        named(
            "error beside it",
            work ->
                Flux.merge(work, Mono.error(new ArithmeticException()))
                    .onErrorComplete(ArithmeticException.class)));
  }

  static Stream<Arguments> operationsUnderOperators() {
    return operations().stream()
        .flatMap(operation -> operators().stream().map(operator -> arguments(operation, operator)));
  }

  @ParameterizedTest
  @MethodSource("operationsUnderOperators")
  default void noMemoryIsLeft(Operation operation, Operator operator) {
    for (int round = 0; round < ROUNDS; round++) {
      Waits.finish(Flux.from(operator.apply(Flux.from(operation.apply(device())))).then());

      Leaks.assertNone(device());
    }
  }

  @Test
  default void aBufferIsEitherDeliveredOrFreed() {
    for (int round = 0; round < 200; round++) {
      CompletableFuture<DeviceBuffer<int[]>> delivered = new CompletableFuture<>();
      Disposable allocation = device().allocate(INT, 1 + round % 2).subscribe(delivered::complete);
      for (int turn = 0; turn < round % 5; turn++) {
        Waits.catchUp(device());
      }

      allocation.dispose();
      CompletableFuture<Void> unused = delivered.thenAccept(buffer -> buffer.close().subscribe());

      Leaks.assertNone(device());
    }
  }

  private static Flux<int[]> loop(DeviceBuffer<int[]> clock) {
    return Kernels.watch(Loop.upTo(30, Kernels.tick(clock, Kernels.NEVER)), clock);
  }
}
