package io.kernelflux.dec;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.dec.internal.compile.Tables;
import io.kernelflux.dec.internal.compile.Target;
import io.kernelflux.dec.internal.operators.Domain;
import io.kernelflux.dec.internal.run.Evaluation;
import io.kernelflux.dec.internal.run.StagePlan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** What has been compiled for one mesh, kept for as long as the mesh is. Thread-safe. */
final class Plans {
  private static final int MAX_PLANS = 256;

  private static final Cache<Mesh, Plans> BY_MESH =
      Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

  private final Tables tables;
  private final Cache<List<?>, Object> compiled =
      Caffeine.newBuilder().maximumSize(MAX_PLANS).executor(Runnable::run).build();

  private Plans(Mesh mesh) {
    tables = new Tables(new Domain(mesh.complex()));
  }

  static Plans of(Mesh mesh) {
    return BY_MESH.get(mesh, Plans::new);
  }

  Mono<Evaluation> evaluation(
      Expression expression, Map<String, FieldType> types, DecOptions options, Target target) {
    return find(
        evaluationKey(expression, types, options, target),
        Evaluation.class,
        () -> Evaluation.compile(expression.syntax(), types, options, tables, target));
  }

  /** The same, if it needs no compiling. */
  Optional<Evaluation> compiledEvaluation(
      Expression expression, Map<String, FieldType> types, DecOptions options, Target target) {
    Object known = compiled.getIfPresent(evaluationKey(expression, types, options, target));
    return Optional.ofNullable((Evaluation) known);
  }

  Mono<StagePlan> stage(Simulation simulation, DecOptions options, Target target) {
    List<StagePlan.Rate> rates = simulation.stageRates();
    Map<String, FieldType> types = simulation.types();
    return find(
        key(List.of(rates, simulation.integrator()), types, options, target),
        StagePlan.class,
        () -> new StagePlan(rates, types, simulation.integrator(), options, tables, target));
  }

  private List<?> evaluationKey(
      Expression expression, Map<String, FieldType> types, DecOptions options, Target target) {
    Map<String, FieldType> used = new HashMap<>(types);
    used.keySet().retainAll(expression.fields());
    return key(expression, used, options, target);
  }

  /** No record: until the JIT has seen it often, hashing one takes longer than a small kernel. */
  private List<?> key(
      Object subject, Map<String, FieldType> types, DecOptions options, Target target) {
    Hodge hodge = options.hodge(tables.domain().complex().dimension());
    return List.of(
        subject,
        types,
        options.dual(),
        hodge,
        options.fusion(),
        target.sequential(),
        target.precision());
  }

  /** Compiling walks the mesh, so it is kept off the subscriber's thread. */
  private <T> Mono<T> find(List<?> key, Class<T> kind, Supplier<T> compiler) {
    Object known = compiled.getIfPresent(key);
    if (known != null) {
      return Mono.just(kind.cast(known));
    }
    return Mono.fromSupplier(() -> kind.cast(compiled.get(key, unknown -> withinHeap(compiler))))
        .subscribeOn(Schedulers.boundedElastic());
  }

  /** Reactor would treat the error as fatal, and leave the subscriber waiting. */
  private static <T> T withinHeap(Supplier<T> compiler) {
    try {
      return compiler.get();
    } catch (OutOfMemoryError e) {
      throw new DeviceMemoryException(
          "The Java heap has no room for this mesh's geometry. Give Java more with -Xmx.", e);
    }
  }
}
