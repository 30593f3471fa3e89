package io.kernelflux.internal.loop;

import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.stream.Submission;
import java.util.List;

/** {@code HOST_SYNC}: the host launches each phase, and waits for each iteration. */
record HostSync(Submission submission, List<Program.Binding> phases) implements Iterations {
  @Override
  public int longestChunk(int enqueuedSoFar) {
    return 1;
  }

  @Override
  public boolean isSynchronous() {
    return true;
  }

  @Override
  public void enqueue(int first, int count) {
    phases.forEach(phase -> submission.launch(phase, first));
  }
}
