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

  /** Older buffers whose contents the job depends on. */
  final Set<Allocation> inputs = new LinkedHashSet<>(4);

  /** Older buffers that the job changes. */
  final Set<Allocation> outputs = new LinkedHashSet<>(4);

  /** The outputs in which nothing of the old contents is left. */
  final Set<Allocation> replaced = new LinkedHashSet<>(0);

  final List<Allocation> kept = new ArrayList<>(0);
  final List<Allocation> scratch = new ArrayList<>(0);

  final Set<ConstantDefinition<?>> constants = new LinkedHashSet<>(0);

  /** Those of the constants that take memory on the device. */
  final List<ConstantDefinition<?>> copied = new ArrayList<>(0);

  void read(ConstantDefinition<?> constant, Driver driver) {
    if (constants.add(constant) && !ConstantCopy.isReadInPlace(constant, driver)) {
      copied.add(constant);
    }
  }

  /** All that the job needs beside older buffers. */
  long peakBytes() {
    long total = bytes(created());
    for (ConstantDefinition<?> constant : copied) {
      total = saturatedSum(total, constant.bytes());
    }
    return total;
  }

  long largestBytes() {
    long largest = 0;
    for (Allocation allocation : created()) {
      largest = Math.max(largest, allocation.bytes());
    }
    for (ConstantDefinition<?> constant : copied) {
      largest = Math.max(largest, constant.bytes());
    }
    return largest;
  }

  void create(Allocation allocation) {
    if (allocation.owner == null) {
      scratch.add(allocation);
    } else {
      kept.add(allocation);
      claims.put(allocation, Mode.EXCLUSIVE);
    }
  }

  void touch(Allocation allocation, Access access) {
    if (scratch.contains(allocation) || kept.contains(allocation)) {
      return;
    }
    if (allocation.owner == null) {
      throw new IllegalArgumentException("The " + allocation + " is another job's scratch.");
    }
    if ((access == Access.READ || access == Access.UPDATE) && !replaced.contains(allocation)) {
      inputs.add(allocation);
    }
    if (access == Access.WRITE_ALL) {
      replaced.add(allocation);
    }
    if (access == Access.READ) {
      claims.putIfAbsent(allocation, Mode.SHARED);
    } else {
      outputs.add(allocation);
      claims.put(allocation, Mode.EXCLUSIVE);
    }
  }

  /** The buffers that it leases, and that existed before it. */
  List<Allocation> older() {
    List<Allocation> older = new ArrayList<>(claims.keySet());
    older.removeAll(kept);
    return older;
  }

  List<Allocation> created() {
    List<Allocation> created = new ArrayList<>(kept);
    created.addAll(scratch);
    return created;
  }

  static long bytes(List<Allocation> allocations) {
    long total = 0;
    for (Allocation allocation : allocations) {
      total = saturatedSum(total, allocation.bytes());
    }
    return total;
  }

  private static long saturatedSum(long a, long b) {
    return a + b < 0 ? Long.MAX_VALUE : a + b;
  }
}
