package io.kernelflux.tensor;

import io.kernelflux.tensor.internal.plan.Plans;

/**
 * The host's plans and recoupling matrices, bounded by bytes. Equal operations on equal spaces
 * share a plan, which concurrent first calls build once. Safe to use from any thread. Each device
 * keeps its copies of the plans in a bounded cache of its own.
 */
public final class PlanCache {
  private static final PlanCache SHARED =
      withLimit(Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 8));

  final Plans plans;

  private PlanCache(long limit) {
    this.plans = new Plans(limit);
  }

  /** What {@link Tensors#on} uses: 256 MiB, or an eighth of the heap if that is less. */
  public static PlanCache shared() {
    return SHARED;
  }

  /** A new, empty cache. A plan that is too large for it is built for each use. */
  public static PlanCache withLimit(long bytes) {
    if (bytes < 0) {
      throw new IllegalArgumentException(
          "A cache's limit cannot be negative, but is " + bytes + ".");
    }
    return new PlanCache(bytes);
  }

  /** An estimate of the memory that it holds now. */
  public long bytes() {
    return plans.bytes();
  }

  /** How many plans have been built. */
  public long builds() {
    return plans.builds();
  }

  /** How many times a plan was found, or waited for, rather than built. */
  public long hits() {
    return plans.hits();
  }
}
