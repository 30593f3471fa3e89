package io.kernelflux.internal.stream;

import io.kernelflux.internal.kernel.KernelDefinition;

/**
 * Stands for a job's or a recording's launches of one checked kernel, in a stream's {@link
 * FaultLog}.
 */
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
