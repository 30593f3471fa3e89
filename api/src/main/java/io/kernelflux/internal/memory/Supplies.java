package io.kernelflux.internal.memory;

import io.kernelflux.internal.kernel.ConstantDefinition;
import io.kernelflux.internal.spi.Driver;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The new memory and the constants of one job. They are listed on the subscriber's thread. */
public final class Supplies {
  final List<Allocation> created = new ArrayList<>(0);
  final List<Allocation> kept = new ArrayList<>(0);
  final List<Allocation> scratch = new ArrayList<>(0);
  final Set<ConstantDefinition<?>> constants = new LinkedHashSet<>(8);

  /** Those of the constants that take memory on the device. */
  final List<ConstantDefinition<?>> copied = new ArrayList<>(0);

  // Set once the job has been admitted.
  @Nullable MemoryBudget budget;
  List<ConstantCopy> pinned = List.of();

  private final MemoryLimits limits;
  private final Driver driver;
  private long peakBytes;
  private long largestBytes;

  Supplies(MemoryLimits limits, Driver driver) {
    this.limits = limits;
    this.driver = driver;
  }

  /** Adds an allocation: one that outlives the job, or else scratch. */
  public void add(Allocation allocation, boolean isKept) {
    created.add(allocation);
    (isKept ? kept : scratch).add(allocation);
    need(allocation.bytes());
  }

  public void add(ConstantDefinition<?> constant) {
    if (constants.add(constant) && !ConstantCopy.isReadInPlace(constant, driver)) {
      copied.add(constant);
      need(constant.bytes());
    }
  }

  public boolean contains(Allocation allocation) {
    return created.contains(allocation);
  }

  public boolean isEmpty() {
    return created.isEmpty() && constants.isEmpty();
  }

  /** Refuses a job that would not fit even an empty device. */
  public void requirePossible() {
    limits.requirePossible(peakBytes, largestBytes);
  }

  static long bytes(List<Allocation> allocations) {
    long total = 0;
    for (Allocation allocation : allocations) {
      total += allocation.bytes();
    }
    return total;
  }

  private void need(long bytes) {
    peakBytes = peakBytes + bytes < 0 ? Long.MAX_VALUE : peakBytes + bytes;
    largestBytes = Math.max(largestBytes, bytes);
  }
}
