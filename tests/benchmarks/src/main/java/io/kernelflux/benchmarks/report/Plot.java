package io.kernelflux.benchmarks.report;

/** A picture of some figures. Those that were not measured are left out. */
public interface Plot {
  String title();

  boolean isEmpty();

  String svg();
}
