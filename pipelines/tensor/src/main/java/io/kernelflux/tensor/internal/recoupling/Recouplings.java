package io.kernelflux.tensor.internal.recoupling;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.kernelflux.tensor.FusionRules;
import io.kernelflux.tensor.internal.Ints;
import java.util.function.Supplier;

/**
 * Recoupling matrices that plans share, bounded by bytes. The key has no degeneracy and only one
 * factor's sectors, so a matrix serves many groups of many tensors.
 */
public final class Recouplings {
  private record Key(FusionRules rules, Route route, Ints sectors) {}

  private final Cache<Key, Recoupling> cache;

  public Recouplings(long limit) {
    cache =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(limit)
            .weigher(
                (Key key, Recoupling value) ->
                    (int) Math.min(key.route().bytes() + value.bytes(), Integer.MAX_VALUE))
            .build();
  }

  public long bytes() {
    cache.cleanUp();
    return cache.policy().eviction().orElseThrow().weightedSize().orElseThrow();
  }

  /** Two threads may both compute a matrix, which is better than one of them idling. */
  Recoupling get(FusionRules rules, Route route, Ints sectors, Supplier<Recoupling> computation) {
    Key key = new Key(rules, route, sectors);
    Recoupling found = cache.getIfPresent(key);
    if (found == null) {
      found = computation.get();
      cache.put(key, found);
    }
    return found;
  }
}
