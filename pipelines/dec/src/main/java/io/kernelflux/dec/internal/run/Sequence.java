package io.kernelflux.dec.internal.run;

import io.kernelflux.Job;
import io.kernelflux.Launch;
import io.kernelflux.Loop;
import io.kernelflux.Recording;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Launches and loops in order, for many jobs to replay. Launches between loops are recorded. */
final class Sequence {
  private final List<Consumer<Job>> parts = new ArrayList<>();
  private final List<Launch> unrecorded = new ArrayList<>();

  void add(Launch launch) {
    unrecorded.add(launch);
  }

  void add(Loop loop) {
    record();
    parts.add(job -> job.loop(loop));
  }

  void replayIn(Job job) {
    record();
    parts.forEach(part -> part.accept(job));
  }

  private void record() {
    if (!unrecorded.isEmpty()) {
      Recording recording = Recording.of(unrecorded);
      parts.add(job -> job.replay(recording));
      unrecorded.clear();
    }
  }
}
