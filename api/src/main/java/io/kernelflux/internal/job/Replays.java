package io.kernelflux.internal.job;

import io.kernelflux.internal.kernel.RecordingDefinition;
import io.kernelflux.internal.spi.Program.Binding;
import io.kernelflux.internal.spi.Replay;
import io.kernelflux.internal.stream.Binder;
import io.kernelflux.internal.stream.Submission;
import io.kernelflux.internal.stream.Ticket;
import io.kernelflux.internal.threads.Workers;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The recordings that a device has lately replayed, as it prepared them. */
public final class Replays {
  private static final int MAX_PREPARED = 64;

  private static final class Prepared {
    /** Weak, or a recording's buffers would never look dropped. */
    final WeakReference<RecordingDefinition> recording;

    final List<Binding> bindings;
    final Set<Object> boundTo = new HashSet<>();
    final Set<Ticket> tickets;
    final int stream;
    int replays;
    @Nullable Replay captured;

    Prepared(RecordingDefinition recording, Submission submission) {
      Binder binder = submission.binder().apart();
      this.stream = submission.streamNumber();
      this.recording = new WeakReference<>(recording);
      this.bindings =
          recording.launches().stream()
              .filter(launch -> launch.groups() > 0)
              .map(binder::bind)
              .toList();
      this.tickets = binder.tickets();
      recording
          .operands()
          .forEach(each -> boundTo.add(((Buffer<?>) each.buffer()).state.allocation));
      recording.constants().forEach(constant -> boundTo.add(constant.key()));
    }

    /** A checked launch reports to the stream that it was prepared for. */
    boolean suits(RecordingDefinition wanted, int wantedStream) {
      return recording.refersTo(wanted)
          && (tickets.isEmpty() || stream == wantedStream)
          && tickets.stream().noneMatch(Ticket::hasFailed);
    }

    void release() {
      if (captured != null) {
        Workers.releaseQuietly(captured, Replay::release);
      }
    }
  }

  /** Most recently used first. */
  private final Deque<Prepared> prepared = new ArrayDeque<>();

  void enqueue(RecordingDefinition recording, Submission submission) {
    Prepared found = take(recording, submission.streamNumber());
    Prepared own = found != null ? found : new Prepared(recording, submission);
    submission.binder().answerFor(own.tickets);
    prepared.addFirst(own);
    if (prepared.size() > MAX_PREPARED) {
      prepared.removeLast().release();
    }
    // Capturing costs more than launching, so it waits for a second use.
    if (own.replays == 1 && !own.bindings.isEmpty()) {
      own.captured =
          submission.stream().capture(into -> own.bindings.forEach(each -> into.launch(each, 0)));
    }
    own.replays = Math.min(own.replays + 1, 2);
    if (own.captured == null) {
      own.bindings.forEach(binding -> submission.launch(binding, 0));
    } else {
      submission.replay(own.captured, own.bindings.size());
    }
  }

  /** Forgets everything, because memory or programs that it refers to may be going. */
  public void clear() {
    prepared.forEach(Prepared::release);
    prepared.clear();
  }

  /**
   * Forgets the recordings that are bound to memory which is going.
   *
   * @param freed an allocation, or a constant's key
   */
  public void forget(Object freed) {
    for (Iterator<Prepared> all = prepared.iterator(); all.hasNext(); ) {
      Prepared next = all.next();
      if (next.recording.refersTo(null) || next.boundTo.contains(freed)) {
        all.remove();
        next.release();
      }
    }
  }

  private @Nullable Prepared take(RecordingDefinition recording, int stream) {
    for (Iterator<Prepared> all = prepared.iterator(); all.hasNext(); ) {
      Prepared next = all.next();
      if (next.suits(recording, stream)) {
        all.remove();
        return next;
      }
    }
    return null;
  }
}
