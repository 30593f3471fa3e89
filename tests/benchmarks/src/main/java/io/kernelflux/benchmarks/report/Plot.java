package io.kernelflux.benchmarks.report;

import io.kernelflux.files.internal.picture.Chart;

/** A picture of some figures. Those that were not measured are left out. */
public interface Plot {
  String title();

  boolean isEmpty();

  Chart draw();
}
