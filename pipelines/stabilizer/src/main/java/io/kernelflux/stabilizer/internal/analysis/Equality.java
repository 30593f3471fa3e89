package io.kernelflux.stabilizer.internal.analysis;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Job;
import io.kernelflux.Kernel;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.internal.Counters;
import io.kernelflux.stabilizer.internal.DeviceRows;
import io.kernelflux.stabilizer.internal.elimination.Elimination;
import java.util.function.Supplier;

/** Two tableaux are one state if their standard forms agree. */
public final class Equality {
  private static final Kernel COMPARE = RowKernels.load("compare-rows.kernel");

  private Equality() {}

  public static Supplier<Boolean> of(Job job, DeviceRows a, DeviceRows b) {
    if (a.qubits() != b.qubits()) {
      return () -> false;
    }
    if (a.rows() < b.rows()) {
      return of(job, b, a);
    }
    Elimination first = new Elimination(job, a, CanonicalOptions.defaults());
    Elimination second =
        a.rows() == b.rows() ? first : new Elimination(job, b, CanonicalOptions.defaults());
    DeviceRows left = first.reduceCopy(a).rows();
    DeviceRows right = second.reduceCopy(b).rows();
    DeviceBuffer<int[]> differing = Counters.filled(job, 1, 0);
    job.launch(
        COMPARE
            .over(left.rows())
            .with(
                left.sideWords(),
                left.words(),
                left.phases(),
                right.rows(),
                right.words(),
                right.phases(),
                differing));
    Supplier<int[]> count = job.read(differing, 0, 1);
    return () -> count.get()[0] == 0;
  }
}
