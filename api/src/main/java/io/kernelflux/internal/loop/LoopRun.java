package io.kernelflux.internal.loop;

import io.kernelflux.DeviceException;
import io.kernelflux.ElementType;
import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.spi.LoopControl;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.stream.Submission;
import io.kernelflux.internal.threads.Futures;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Drives one loop in chunks of iterations. Each chunk ends with a copy of the stop flag and a
 * fence. A second chunk is kept queued, so that the device never waits for the host.
 */
public final class LoopRun {
  /** Ints in the device's memory that are shown to an observer after each chunk. */
  public record Watch(Memory memory, int length, Consumer<int[]> observer) {}

  private final LoopPlan plan;
  private final Submission submission;
  private final Memory control;
  private final @Nullable Watch watch;
  private final Iterations iterations;
  private final ChunkSizer sizer;
  private final CompletableFuture<Void> allEnqueued = new CompletableFuture<>();
  private int[] latestControl = new int[LoopControl.LENGTH];
  private int enqueued;
  private int chunksInFlight;
  private boolean stopSeen;
  private boolean waitsForRoom;

  /** {@code control} is the loop's own memory, of {@link LoopControl#LENGTH} ints. */
  public LoopRun(LoopPlan plan, Submission submission, Memory control, @Nullable Watch watch) {
    this.plan = plan;
    this.submission = submission;
    this.control = control;
    this.watch = watch;
    this.iterations = plan.begin(submission, control);
    this.sizer = plan.newSizer();
  }

  /** Ends when the epilogue is enqueued. */
  public CompletableFuture<Void> enqueue() {
    submission.stream().fill(control, 0, LoopControl.LENGTH, 0);
    plan.loop.prologue().forEach(submission::launch);
    submission.leaveBacklog();
    Futures.whenEnded(allEnqueued, failure -> iterations.close());
    // The first chunk takes the room that the job has just left.
    Futures.whenEnded(Futures.DONE.thenRun(() -> refill(true)), this::noteFault);
    return allEnqueued.thenRun(() -> plan.loop.epilogue().forEach(submission::launch));
  }

  /** How many iterations ran. Valid once the job has finished. */
  public int iterations() {
    return stopped() ? LoopControl.stoppedAfter(latestControl) : enqueued;
  }

  public boolean stopped() {
    return LoopControl.stoppedAfter(latestControl) > 0;
  }

  /** Enqueues chunks, each when the stream has room, so that other jobs get in between. */
  private void refill(boolean hasRoomForOne) {
    boolean hasRoom = hasRoomForOne;
    int mostInFlight = iterations.isSynchronous() ? 1 : 2;
    while (!allEnqueued.isDone()) {
      if (stopSeen || enqueued == plan.loop.bound()) {
        allEnqueued.complete(null);
      } else if (submission.isStopping()) {
        submission.noteCutShort();
        allEnqueued.complete(null);
      } else if (chunksInFlight < mostInFlight && (hasRoom || askForRoom())) {
        hasRoom = false;
        enqueueChunk();
      } else {
        return;
      }
    }
  }

  /** Whether the stream has room for a chunk now. If not, the loop goes on when it has. */
  private boolean askForRoom() {
    if (waitsForRoom) {
      return false;
    }
    CompletableFuture<Void> room = submission.room();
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
    int wanted = Math.min(sizer.next(), iterations.longestChunk(enqueued));
    int size = Math.min(wanted, plan.loop.bound() - enqueued);
    iterations.enqueue(enqueued, size);
    enqueued += size;
    int[] flags = snapshot(control, LoopControl.LENGTH);
    int[] watched = watch == null ? flags : snapshot(watch.memory(), watch.length());
    latestControl = flags;
    chunksInFlight++;
    Futures.whenEnded(
        submission
            .chunkFinished(plan.strategy.name(), start, iterations.isSynchronous())
            .thenRun(() -> chunkEnded(size, flags, watched)),
        this::noteFault);
  }

  private void chunkEnded(int size, int[] flags, int[] watched) {
    requireSound(flags[LoopControl.FAILURE]);
    chunksInFlight--;
    sizer.chunkEnded(size);
    iterations.chunkEnded(flags);
    if (watch != null && !stopSeen) {
      watch.observer().accept(watched);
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
      throw new DeviceException("A launch from the device failed with CUDA error " + failure + ".");
    }
  }

  private void noteFault(@Nullable Throwable fault) {
    if (fault != null) {
      // The job may be past this step already, if the chunk was among the last.
      submission.noteFault(fault);
      allEnqueued.completeExceptionally(fault);
    }
  }

  private int[] snapshot(Memory source, int length) {
    int[] copy = new int[length];
    submission.stream().read(source, 0, new HostRange(ElementType.INT, copy, 0, length));
    return copy;
  }
}
