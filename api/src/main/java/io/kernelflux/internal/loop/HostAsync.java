package io.kernelflux.internal.loop;

import io.kernelflux.internal.spi.LoopControl;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program.Binding;
import io.kernelflux.internal.spi.Replay;
import io.kernelflux.internal.stream.Submission;
import io.kernelflux.internal.threads.Workers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code HOST_ASYNC}: the host launches each phase, and stays a chunk ahead. A loop that proves
 * long is replayed from a graph, if it can be.
 */
final class HostAsync implements Iterations {
  private static final int SHORTEST_USEFUL_CHUNK = 4;
  private static final int GRAPH_ITERATIONS = 32;

  private final Submission submission;
  private final List<Binding> phases;
  private final Memory control;
  private boolean captureTried;
  private @Nullable Replay graph;

  /** What the device adds to the iteration that a launch is given. */
  private int base;

  HostAsync(Submission submission, List<Binding> phases, Memory control) {
    this.submission = submission;
    this.phases = phases;
    this.control = control;
  }

  /** Launches after the stop flag is set are wasted, so two chunks stay a quarter of the whole. */
  @Override
  public int longestChunk(int enqueuedSoFar) {
    int longest = Math.max(SHORTEST_USEFUL_CHUNK, enqueuedSoFar / 8);
    return longest < GRAPH_ITERATIONS ? longest : longest - longest % GRAPH_ITERATIONS;
  }

  @Override
  public void enqueue(int first, int count) {
    if (count >= GRAPH_ITERATIONS && !captureTried && !phases.isEmpty()) {
      captureTried = true;
      graph =
          submission.stream()
              .capture(
                  into -> {
                    for (int offset = 0; offset < GRAPH_ITERATIONS; offset++) {
                      for (Binding phase : phases) {
                        into.launch(phase, offset);
                      }
                    }
                  });
    }
    int end = first + count;
    int next = first;
    for (; graph != null && end - next >= GRAPH_ITERATIONS; next += GRAPH_ITERATIONS) {
      base = next;
      submission.stream().fill(control, LoopControl.ITERATION_BASE, 1, base);
      submission.replay(graph, GRAPH_ITERATIONS * phases.size());
    }
    for (; next < end; next++) {
      for (Binding phase : phases) {
        submission.launch(phase, next - base);
      }
    }
  }

  @Override
  public void close() {
    if (graph != null) {
      Workers.releaseQuietly(graph, Replay::release);
    }
  }
}
