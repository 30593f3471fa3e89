package io.kernelflux.tensor.internal.plan;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.kernelflux.tensor.internal.recoupling.Recouplings;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** The host's plans, bounded by bytes. A quarter of the bytes are for recoupling matrices. */
public final class Plans {
  private record Entry(Object plan, long bytes) {}

  private final Cache<Recipe<?>, Entry> cache;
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
    return Mono.<List<P>>create(
            sink -> {
              AtomicBoolean cancelled = new AtomicBoolean();
              sink.onCancel(() -> cancelled.set(true));
              try {
                sink.success(recipes.stream().map(each -> get(each, cancelled::get)).toList());
              } catch (RuntimeException failure) {
                if (!cancelled.get()) {
                  sink.error(failure);
                }
              }
            })
        .subscribeOn(Schedulers.boundedElastic());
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

  @SuppressWarnings("unchecked") // An entry holds what its key built.
  private <P> P get(Recipe<P> recipe, BooleanSupplier cancelled) {
    AtomicBoolean built = new AtomicBoolean();
    Entry entry =
        cache.get(
            recipe,
            missing -> {
              P plan = recipe.build(new Planner(recipe.tiling(), recouplings, cancelled));
              built.set(true);
              return new Entry(plan, recipe.bytes(plan));
            });
    (built.get() ? builds : hits).increment();
    return (P) entry.plan();
  }
}
