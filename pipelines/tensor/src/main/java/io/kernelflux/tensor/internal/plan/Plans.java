package io.kernelflux.tensor.internal.plan;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.tensor.internal.recoupling.Recouplings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** The host's plans, bounded by bytes. A quarter of the bytes are for recoupling matrices. */
public final class Plans {
  private record Entry(Object plan, long bytes) {}

  private final Cache<Recipe<?>, Entry> cache;
  private final Map<Recipe<?>, CompletableFuture<Boolean>> inFlight = new ConcurrentHashMap<>();
  private final Recouplings recouplings;
  private final LongAdder hits = new LongAdder();
  private final LongAdder builds = new LongAdder();

  public Plans(long limit) {
    recouplings = new Recouplings(limit / 4);
    cache =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(limit - limit / 4)
            .weigher((Recipe<?> key, Entry entry) -> (int) Math.min(entry.bytes, Integer.MAX_VALUE))
            .build();
  }

  /** The plans, if all of them are there. */
  @SuppressWarnings("unchecked") // An entry holds what its key built.
  public <P> @Nullable List<P> find(List<? extends Recipe<P>> recipes) {
    List<P> plans = new ArrayList<>(recipes.size());
    for (Recipe<P> recipe : recipes) {
      Entry entry = cache.getIfPresent(recipe);
      if (entry == null) {
        return null;
      }
      plans.add((P) entry.plan());
    }
    hits.add(plans.size());
    return plans;
  }

  /**
   * Builds those of the plans that are missing, on a thread that may block. Callers that want one
   * plan wait for the first of them; if that one is cancelled, the next takes over.
   */
  public <P> Mono<List<P>> build(List<? extends Recipe<P>> recipes) {
    return Flux.<Recipe<P>>fromIterable(recipes).concatMap(this::findOrBuild).collectList();
  }

  /** Like {@link #build}, on this thread. It waits for no other, and so may repeat its work. */
  public <P> List<P> buildHere(List<? extends Recipe<P>> recipes) {
    try {
      return recipes.stream().map(recipe -> findOrBuildHere(recipe, () -> false)).toList();
    } catch (RuntimeException | Error failure) {
      throw signalFor(failure);
    }
  }

  public long hits() {
    return hits.sum();
  }

  public long builds() {
    return builds.sum();
  }

  public long bytes() {
    cache.cleanUp();
    long plans = cache.policy().eviction().orElseThrow().weightedSize().orElseThrow();
    return plans + recouplings.bytes();
  }

  private <P> Mono<P> findOrBuild(Recipe<P> recipe) {
    List<P> cached = find(List.of(recipe));
    return cached == null ? attempt(recipe) : Mono.just(cached.get(0));
  }

  private <P> Mono<P> attempt(Recipe<P> recipe) {
    return Mono.<Mono<P>>create(
            sink -> {
              AtomicBoolean cancelled = new AtomicBoolean();
              sink.onCancel(() -> cancelled.set(true));
              try {
                sink.success(buildOrWait(recipe, cancelled::get));
              } catch (RuntimeException | Error failure) {
                if (!cancelled.get()) {
                  sink.error(signalFor(failure));
                }
              }
            })
        .subscribeOn(Schedulers.boundedElastic())
        .flatMap(plan -> plan);
  }

  /** Holds no lock while it builds, and no thread while it waits, so other plans go ahead. */
  private <P> Mono<P> buildOrWait(Recipe<P> recipe, BooleanSupplier cancelled) {
    CompletableFuture<Boolean> ended = new CompletableFuture<>();
    CompletableFuture<Boolean> earlier = inFlight.putIfAbsent(recipe, ended);
    if (earlier != null) {
      return Mono.fromFuture(earlier, /* suppressCancel= */ true).then(attempt(recipe));
    }
    try {
      return Mono.just(findOrBuildHere(recipe, cancelled));
    } finally {
      inFlight.remove(recipe, ended);
      ended.complete(true);
    }
  }

  private <P> P findOrBuildHere(Recipe<P> recipe, BooleanSupplier cancelled) {
    List<P> cached = find(List.of(recipe));
    if (cached != null) {
      return cached.get(0);
    }
    P plan = recipe.build(new Planner(recipe.tiling(), recouplings, cancelled));
    cache.put(recipe, new Entry(plan, recipe.bytes(plan)));
    builds.increment();
    return plan;
  }

  /** Reactor throws the JVM's errors past the subscriber, so they are wrapped. */
  private static RuntimeException signalFor(Throwable failure) {
    if (failure instanceof OutOfMemoryError) {
      return new DeviceMemoryException(
          "The Java heap has no room to build a plan. Raise its limit with -Xmx.", failure);
    }
    if (!(failure instanceof RuntimeException exception)) {
      return new IllegalStateException("Building a plan failed: " + failure, failure);
    }
    // Fork-join rethrows another thread's failure inside a new one of the same class.
    if (failure.getCause() instanceof RuntimeException cause
        && cause.getClass().equals(failure.getClass())) {
      String message = failure.getMessage();
      return message == null || message.equals(cause.toString()) ? cause : exception;
    }
    return exception;
  }
}
