package io.kernelflux.internal.stream;

import io.kernelflux.internal.kernel.JobShape;
import java.util.LinkedHashMap;
import java.util.Map;

/** How long jobs of each {@link JobShape} have lately taken on one device. */
final class JobTimes {
  private static final int MAX_SHAPES = 4096;

  /** One shape's time. It rises at once and falls by halves, since too low is the worse error. */
  static final class Estimate {
    private static final long UNKNOWN = -1;

    private long nanos = UNKNOWN;

    long nanosOr(long ifUnknown) {
      return nanos == UNKNOWN ? ifUnknown : nanos;
    }

    void measured(long taken) {
      nanos = Math.max(taken, (nanos + taken) / 2);
    }
  }

  /** Least recently used first. */
  private final Map<Long, Estimate> estimates = new LinkedHashMap<>(16, 0.75f, true);

  Estimate of(JobShape shape) {
    Estimate estimate = estimates.computeIfAbsent(shape.hash(), unknown -> new Estimate());
    if (estimates.size() > MAX_SHAPES) {
      estimates.remove(estimates.keySet().iterator().next());
    }
    return estimate;
  }
}
