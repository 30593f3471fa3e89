package io.kernelflux.internal.lease;

/** How a resource is leased. */
public enum Mode {
  SHARED,
  EXCLUSIVE
}
