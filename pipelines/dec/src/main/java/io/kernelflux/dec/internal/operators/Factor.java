package io.kernelflux.dec.internal.operators;

/** A linear operator, on any mesh. Those that are equal share their tables. */
public interface Factor {
  /** Holds every column that {@link #rows} has. */
  Relation relation();

  Rows rows(Domain domain);

  /** Its name in an explanation. */
  String label();

  /** Throws if it is not defined on this mesh. */
  default void check(Domain domain) {}
}
