package io.kernelflux.dec;

/** How a device stores and computes fields. Geometry is worked out in doubles, and then rounded. */
public enum Precision {
  DOUBLE,
  SINGLE
}
