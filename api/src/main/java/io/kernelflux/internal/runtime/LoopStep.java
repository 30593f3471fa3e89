package io.kernelflux.internal.runtime;

import io.kernelflux.DeviceException;
import io.kernelflux.ElementType;
import io.kernelflux.LoopStrategy;
import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.spi.LoopControl;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Drives a loop in chunks of iterations. Each chunk ends with a copy of the stop flag and a fence.
 * A second chunk is kept queued, so the device never waits for the host; only {@code HOST_SYNC} has
 * one chunk of one iteration, and a worker that blocks on it.
 */
final class LoopStep implements Step {
  /** A buffer whose contents are shown to an observer after each chunk. */
  record Watch(Allocation buffer, Consumer<int[]> observer) {}

  private final LoopPlan plan;
  private final Allocation control;
  private final @Nullable Watch watch;
  private final boolean blocking;
  private final CompletableFuture<Void> allEnqueued = new CompletableFuture<>();
  private int[] latestControl = new int[LoopControl.LENGTH];
  private int enqueued;
  private int chunksInFlight;
  private boolean stopSeen;
  private boolean waitsForRoom;

  LoopStep(LoopPlan plan, Allocation control, @Nullable Watch watch) {
    this.plan = plan;
    this.control = control;
    this.watch = watch;
    this.blocking = plan.strategy == LoopStrategy.HOST_SYNC;
  }

  /** How many iterations ran. Valid once the job has finished. */
  int iterations() {
    return stopped() ? LoopControl.stoppedAfter(latestControl) : enqueued;
  }

  boolean stopped() {
    return LoopControl.stoppedAfter(latestControl) > 0;
  }

  @Override
  public CompletableFuture<Void> enqueue(Submission submission) {
    submission.stream().fill(control.requireMemory(), 0, LoopControl.LENGTH, 0);
    plan.loop.prologue().forEach(submission::launch);
    submission.entry().drop();
    Chunks chunks = new Chunks(submission);
    Futures.whenEnded(allEnqueued, failure -> chunks.iterations.close());
    Futures.whenEnded(Futures.DONE.thenRun(() -> chunks.refill(true)), chunks::noteFault);
    return allEnqueued.thenRun(() -> plan.loop.epilogue().forEach(submission::launch));
  }

  private final class Chunks {
    private final Submission submission;
    private final Iterations iterations;
    private final ChunkSizer sizer = plan.newSizer();

    Chunks(Submission submission) {
      this.submission = submission;
      this.iterations = plan.begin(submission, control);
    }

    /** Enqueues chunks. Loops on one lane take turns, so only the first may need no wait. */
    void refill(boolean hasTurn) {
      boolean mayGo = hasTurn;
      while (!allEnqueued.isDone()) {
        if (stopSeen || enqueued == plan.loop.bound()) {
          allEnqueued.complete(null);
        } else if (submission.isStopping()) {
          submission.noteCutShort();
          allEnqueued.complete(null);
        } else if (chunksInFlight < (blocking ? 1 : 2) && (mayGo || takeTurn())) {
          mayGo = false;
          enqueueChunk();
        } else {
          return;
        }
      }
    }

    /** Whether the lane has room for a chunk now. If not, the loop goes on when it has. */
    private boolean takeTurn() {
      if (waitsForRoom) {
        return false;
      }
      CompletableFuture<Void> room = submission.lane().backlog.room();
      waitsForRoom = !room.isDone();
      if (waitsForRoom) {
        Futures.whenEnded(room.thenRun(this::resume), this::noteFault);
      }
      return !waitsForRoom;
    }

    private void resume() {
      waitsForRoom = false;
      if (chunksInFlight == 0) {
        sizer.restartClock();
      }
      refill(true);
    }

    private void enqueueChunk() {
      long start = System.nanoTime();
      int wanted = blocking ? 1 : Math.min(sizer.next(), iterations.longestChunk(enqueued));
      int size = Math.min(wanted, plan.loop.bound() - enqueued);
      iterations.enqueue(enqueued, size);
      enqueued += size;
      int[] flags = snapshot(control);
      int[] watched = watch == null ? flags : snapshot(watch.buffer());
      latestControl = flags;
      chunksInFlight++;
      Lane lane = submission.lane();
      CompletableFuture<Void> reached =
          blocking ? lane.awaited(submission.workers()) : lane.reached();
      Backlog.Entry entry = lane.backlog.addChunk(start);
      Futures.whenEnded(
          reached
              .whenComplete((done, fault) -> entry.end())
              .thenRun(
                  () -> {
                    submission.noteSpan(Span.Kind.CHUNK, plan.strategy.name(), start);
                    chunkEnded(size, flags, watched);
                  }),
          this::noteFault);
    }

    private void chunkEnded(int size, int[] flags, int[] watched) {
      requireSound(flags[LoopControl.FAILURE]);
      chunksInFlight--;
      sizer.chunkEnded(size);
      iterations.chunkEnded(flags);
      if (watch != null && !stopSeen) {
        submission.report(watch.observer(), watched);
      }
      stopSeen |= LoopControl.stoppedAfter(flags) != 0;
      refill(false);
    }

    private void requireSound(int failure) {
      if (failure == LoopControl.TIMED_OUT) {
        throw new DeviceException(
            "A group waited too long at the barrier of "
                + plan.strategy
                + ". Use HOST_ASYNC, which needs no group to wait for another.");
      }
      if (failure != 0) {
        throw new DeviceException(
            "A launch from the device failed with CUDA error " + failure + ".");
      }
    }

    private void noteFault(@Nullable Throwable fault) {
      if (fault != null) {
        // The job may be past this step already, if the chunk was among the last.
        submission.noteFault(fault);
        allEnqueued.completeExceptionally(fault);
      }
    }

    private int[] snapshot(Allocation source) {
      int[] copy = new int[(int) source.length];
      HostRange target = new HostRange(ElementType.INT, copy, 0, copy.length);
      submission.stream().read(source.requireMemory(), 0, target);
      return copy;
    }
  }
}
