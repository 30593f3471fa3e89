package io.kernelflux.tensor.internal.layout;

import io.kernelflux.tensor.internal.Allowance;
import io.kernelflux.tensor.internal.Sizes;
import io.kernelflux.tensor.internal.symmetry.Product;
import io.kernelflux.tensor.internal.symmetry.Sector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Counts the fusion trees over a list of spaces without making them. There can be exponentially
 * many, so the counts are doubles: exact wherever they are small enough to accept.
 */
final class Census {
  /** A few seconds' worth. */
  private static final long MAX_FUSIONS = 30_000_000;

  private static final int BYTES_PER_SECTOR = 200;

  /** The trees with one coupled sector. */
  static final class Count {
    double trees;
    double size;
  }

  /** For each number of leading spaces, from none to all. */
  private final List<Map<Sector, Count>> levels = new ArrayList<>();

  private final Product symmetry;
  private final Allowance allowance;
  private long fusions;

  Census(Product symmetry, List<Leg> spaces, Allowance allowance) {
    this.symmetry = symmetry;
    this.allowance = allowance;
    Count empty = new Count();
    empty.trees = 1;
    empty.size = 1;
    levels.add(Map.of(symmetry.unit(), empty));
    spaces.forEach(space -> levels.add(extend(coupled(), space)));
  }

  /** The sectors that all the spaces fuse to. */
  Map<Sector, Count> coupled() {
    return levels.get(levels.size() - 1);
  }

  /** Whether the first {@code spaces} fuse to this sector. */
  boolean reaches(int spaces, Sector sector) {
    return levels.get(spaces).containsKey(sector);
  }

  private Map<Sector, Count> extend(Map<Sector, Count> level, Leg space) {
    Map<Sector, Count> next = new HashMap<>();
    // Each two sectors fuse to one at least, so much can be refused at once.
    countFusions((long) level.size() * space.sectors().size());
    level.forEach(
        (line, count) -> {
          for (int u = 0; u < space.sectors().size(); u++) {
            Sector[] results = symmetry.fuse(line, space.sectors().get(u));
            countFusions(results.length - 1);
            for (Sector result : results) {
              Count sum = next.computeIfAbsent(result, unseen -> newCount());
              sum.trees += count.trees;
              sum.size += count.size * space.degeneracy(u);
            }
          }
        });
    return next;
  }

  private Count newCount() {
    allowance.take(1, BYTES_PER_SECTOR, "the sectors that they fuse to");
    return new Count();
  }

  private void countFusions(long more) {
    allowance.requireNotCancelled();
    fusions += more;
    if (fusions > MAX_FUSIONS) {
      throw new IllegalArgumentException(
          "The spaces are too large to plan: their sectors fuse in more than %s ways."
              .formatted(Sizes.count(MAX_FUSIONS)));
    }
  }
}
