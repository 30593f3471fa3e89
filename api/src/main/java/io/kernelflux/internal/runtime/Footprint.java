package io.kernelflux.internal.runtime;

import io.kernelflux.internal.kernel.ConstantDefinition;
import io.kernelflux.internal.lease.Mode;
import io.kernelflux.internal.spi.Driver;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The memory that a job's steps touch, and how. Built while recording, and fixed after. */
final class Footprint {
  /** What a step does to a buffer. */
  enum Access {
    READ,
    UPDATE,
    WRITE_PART,
    WRITE_ALL
  }

  /** The leases that the job needs: all but its scratch. */
  final Map<Allocation, Mode> claims = new LinkedHashMap<>(4);

  /** The buffers that it leases, and that existed before it. */
  final List<Allocation> older = new ArrayList<>(2);

  /** Older buffers whose contents the job depends on, some perhaps twice. */
  final List<Allocation> inputs = new ArrayList<>(2);

  /** Older buffers that the job changes. */
  final List<Allocation> outputs = new ArrayList<>(2);

  /** The outputs in which nothing of the old contents is left. */
  final List<Allocation> replaced = new ArrayList<>(0);

  /** Its new buffers: those that are kept, and its scratch. */
  final List<Allocation> created = new ArrayList<>(0);

  final List<Allocation> kept = new ArrayList<>(0);
  final List<Allocation> scratch = new ArrayList<>(0);

  final Set<ConstantDefinition<?>> constants = new LinkedHashSet<>(8);

  /** Those of the constants that take memory on the device. */
  final List<ConstantDefinition<?>> copied = new ArrayList<>(0);

  private long peakBytes;
  private long largestBytes;

  void create(Allocation allocation) {
    created.add(allocation);
    need(allocation.bytes());
    if (allocation.owner == null) {
      scratch.add(allocation);
    } else {
      kept.add(allocation);
      claims.put(allocation, Mode.EXCLUSIVE);
    }
  }

  void touch(Allocation allocation, Access access) {
    if (created.contains(allocation)) {
      return;
    }
    if (allocation.owner == null) {
      throw new IllegalArgumentException("The " + allocation + " is another job's scratch.");
    }
    Mode before =
        access == Access.READ
            ? claims.putIfAbsent(allocation, Mode.SHARED)
            : claims.put(allocation, Mode.EXCLUSIVE);
    if (before == null) {
      older.add(allocation);
    }
    if (access != Access.READ && before != Mode.EXCLUSIVE) {
      outputs.add(allocation);
    }
    if (before == Mode.EXCLUSIVE && replaced.contains(allocation)) {
      return;
    }
    if (access == Access.WRITE_ALL) {
      replaced.add(allocation);
    } else if (access != Access.WRITE_PART && before != Mode.SHARED) {
      inputs.add(allocation);
    }
  }

  void read(ConstantDefinition<?> constant, Driver driver) {
    if (constants.add(constant) && !ConstantCopy.isReadInPlace(constant, driver)) {
      copied.add(constant);
      need(constant.bytes());
    }
  }

  /** Whether the job uses anything but older buffers. */
  boolean needsSupplies() {
    return !created.isEmpty() || !constants.isEmpty();
  }

  /** All that the job needs beside older buffers. */
  long peakBytes() {
    return peakBytes;
  }

  long largestBytes() {
    return largestBytes;
  }

  static long bytes(List<Allocation> allocations) {
    long total = 0;
    for (Allocation allocation : allocations) {
      total = saturatedSum(total, allocation.bytes());
    }
    return total;
  }

  private void need(long bytes) {
    peakBytes = saturatedSum(peakBytes, bytes);
    largestBytes = Math.max(largestBytes, bytes);
  }

  private static long saturatedSum(long a, long b) {
    return a + b < 0 ? Long.MAX_VALUE : a + b;
  }
}
