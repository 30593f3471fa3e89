package io.kernelflux.internal.runtime;

import io.kernelflux.internal.spi.Program.Binding;
import java.util.List;

/** The JVM device's barrier, which runs the phases as they are and so compiles nothing more. */
record JoinedIterations(Submission submission, List<Binding> phases, Allocation control)
    implements Iterations {

  @Override
  public int longestChunk(int enqueuedSoFar) {
    return DeviceIterations.doubling(enqueuedSoFar);
  }

  @Override
  public void enqueue(int first, int count) {
    submission.iterate(phases, control, first, count);
  }
}
