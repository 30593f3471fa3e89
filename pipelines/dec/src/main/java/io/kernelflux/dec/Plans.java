package io.kernelflux.dec;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.dec.internal.compile.Tables;
import io.kernelflux.dec.internal.compile.Target;
import io.kernelflux.dec.internal.graph.Dynamics;
import io.kernelflux.dec.internal.mesh.Complex;
import io.kernelflux.dec.internal.mesh.Lazy;
import io.kernelflux.dec.internal.operators.Domain;
import io.kernelflux.dec.internal.run.Evaluation;
import io.kernelflux.dec.internal.run.Reordering;
import io.kernelflux.dec.internal.run.SimulationPlan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** What has been compiled for one mesh, kept for as long as the mesh is. Thread-safe. */
final class Plans {
  private static final int MAX_PLANS = 256;

  private static final Cache<Mesh, Plans> BY_MESH =
      Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

  private final int dimension;
  private final Lazy<Tables> asGiven;
  private final Lazy<Tables> tables;
  private final Cache<List<?>, Object> compiled =
      Caffeine.newBuilder().maximumSize(MAX_PLANS).executor(Runnable::run).build();

  private Plans(Mesh mesh) {
    Complex given = mesh.complex(); // The cache would keep a mesh that its value refers to.
    dimension = given.dimension();
    asGiven = new Lazy<>(() -> new Tables(new Domain(given)));
    tables =
        new Lazy<>(
            () -> given.isWellOrdered() ? asGiven.get() : new Tables(new Domain(given.ordered())));
  }

  static Plans of(Mesh mesh) {
    return BY_MESH.get(mesh, Plans::new);
  }

  /** Those of a renumbered copy, if the mesh is badly ordered. Making them walks the mesh. */
  Tables tables() {
    return tables.get();
  }

  Reordering reordering(Target target) {
    return new Reordering(tables.get(), target);
  }

  Entry<Evaluation> evaluation(
      Expression expression, Map<String, FieldType> types, DecOptions options, Target target) {
    Map<String, FieldType> used = new HashMap<>(types);
    used.keySet().retainAll(expression.fields());
    return new Entry<>(
        key(expression, used, options, target),
        Evaluation.class,
        () -> Evaluation.compile(expression, types, options, asGiven.get(), tables::get, target));
  }

  Entry<SimulationPlan> simulation(Simulation simulation, DecOptions options, Target target) {
    Dynamics dynamics = simulation.dynamics();
    Integrator integrator = simulation.integrator();
    Map<String, FieldType> types = simulation.types();
    return new Entry<>(
        key(List.of(dynamics, integrator), types, options, target),
        SimulationPlan.class,
        () -> SimulationPlan.explicit(dynamics, integrator, types, options, tables.get(), target));
  }

  /** No record: until the JIT has seen it often, hashing one takes longer than a small kernel. */
  private List<?> key(
      Object subject, Map<String, FieldType> types, DecOptions options, Target target) {
    Hodge hodge = options.hodge(dimension);
    return List.of(
        subject,
        types,
        options.dual(),
        hodge,
        options.fusion(),
        target.sequential(),
        target.precision());
  }

  /** A plan as it was found in the cache, or the way to put it there. */
  final class Entry<T> {
    private final List<?> key;
    private final Class<T> kind;
    private final Supplier<T> compiler;
    private final @Nullable T found;

    private Entry(List<?> key, Class<T> kind, Supplier<T> compiler) {
      this.key = key;
      this.kind = kind;
      this.compiler = compiler;
      this.found = kind.cast(compiled.getIfPresent(key));
    }

    Optional<T> found() {
      return Optional.ofNullable(found);
    }

    /** Compiling walks the mesh, so it is kept off the subscriber's thread. */
    Mono<T> compile() {
      return found != null
          ? Mono.just(found)
          : Mono.fromSupplier(this::compileHere).subscribeOn(Schedulers.boundedElastic());
    }

    T compileHere() {
      try {
        return found != null ? found : kind.cast(compiled.get(key, unknown -> compiler.get()));
      } catch (OutOfMemoryError e) {
        // Reactor would treat the error as fatal, and leave the subscriber waiting.
        throw new DeviceMemoryException(
            "The Java heap has no room for this mesh's geometry. Give Java more with -Xmx.", e);
      }
    }
  }
}
