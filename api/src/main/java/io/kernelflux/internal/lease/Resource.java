package io.kernelflux.internal.lease;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that can be leased. Its {@code toString} names it in errors. */
public abstract class Resource {
  /** The exclusive section that it was made in. */
  public final @Nullable Section bornIn;

  boolean closing;
  boolean freed;
  private @Nullable InFlight lastWrite;
  private final List<InFlight> lastReadOnEachStream = new ArrayList<>(0);

  protected Resource(@Nullable Section bornIn) {
    this.bornIn = bornIn;
  }

  /** Whether its closing has been asked for, which may still be waiting. */
  public boolean isClosing() {
    return closing;
  }

  public IllegalStateException closedError() {
    return new IllegalStateException(
        "The " + this + " is closed: by its own close(), or with its scope or its device.");
  }

  void addInFlight(InFlight job, Mode mode) {
    if (mode == Mode.EXCLUSIVE) {
      lastWrite = job;
      lastReadOnEachStream.clear();
    } else {
      lastReadOnEachStream.removeIf(read -> read.stream() == job.stream());
      lastReadOnEachStream.add(job);
    }
  }

  /** Adds the unfinished jobs that an access of this mode must come after. */
  void collectConflicts(Mode mode, Collection<InFlight> conflicts) {
    if (lastWrite != null && !lastWrite.finished().isDone()) {
      conflicts.add(lastWrite);
    }
    if (mode == Mode.EXCLUSIVE) {
      for (InFlight read : lastReadOnEachStream) {
        if (!read.finished().isDone()) {
          conflicts.add(read);
        }
      }
    }
  }
}
