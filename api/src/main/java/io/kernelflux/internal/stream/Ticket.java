package io.kernelflux.internal.stream;

import io.kernelflux.internal.kernel.KernelDefinition;

/** Stands for one prepared launch of a checked kernel in a stream's {@link FaultLog}. */
public final class Ticket {
  final int number;
  final KernelDefinition kernel;
  boolean hasFailed;

  Ticket(int number, KernelDefinition kernel) {
    this.number = number;
    this.kernel = kernel;
  }

  /** If so, the log blames it for good, so its launch must be prepared anew. */
  public boolean hasFailed() {
    return hasFailed;
  }
}
