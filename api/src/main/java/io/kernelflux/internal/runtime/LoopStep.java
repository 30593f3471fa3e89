package io.kernelflux.internal.runtime;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceInfo;
import io.kernelflux.ElementType;
import io.kernelflux.LoopStrategy;
import io.kernelflux.internal.kernel.LaunchDefinition;
import io.kernelflux.internal.kernel.LoopDefinition;
import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.spi.Program.Binding;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Drives a loop in chunks of iterations. Each chunk ends with a copy of the stop flag and a fence.
 * {@code HOST_ASYNC} keeps a second chunk queued, so the device never waits for the host; {@code
 * HOST_SYNC} has one chunk of one iteration, and a worker that blocks on it.
 */
final class LoopStep implements Step {
  static final int CONTROL_LENGTH = 2;

  /** A buffer whose contents are shown to an observer after each chunk. */
  record Watch(Allocation buffer, Consumer<int[]> observer) {}

  private final LoopDefinition loop;
  private final LoopStrategy strategy;
  private final Allocation control;
  private final @Nullable Watch watch;
  private final CompletableFuture<Void> allEnqueued = new CompletableFuture<>();
  private int[] latestControl = new int[CONTROL_LENGTH];
  private int enqueued;
  private int chunksInFlight;
  private boolean stopSeen;

  LoopStep(LoopDefinition loop, DeviceInfo device, Allocation control, @Nullable Watch watch) {
    this.loop = loop;
    this.strategy = resolve(loop.strategy(), device);
    this.control = control;
    this.watch = watch;
  }

  /** How many iterations ran. Valid once the job has finished. */
  int iterations() {
    int stoppedAfter = Math.max(latestControl[0], latestControl[1]);
    return stoppedAfter > 0 ? stoppedAfter : enqueued;
  }

  @Override
  public CompletableFuture<Void> enqueue(Submission submission) {
    submission.stream().fill(control.requireMemory(), 0, CONTROL_LENGTH, 0);
    launchOnce(submission, loop.prologue());
    new Chunks(submission).refill();
    return allEnqueued.thenRun(() -> launchOnce(submission, loop.epilogue()));
  }

  private final class Chunks {
    private final Submission submission;
    private final List<Binding> phases;
    private final ChunkSizer sizer = new ChunkSizer(operandBytes());

    Chunks(Submission submission) {
      this.submission = submission;
      this.phases = bind(submission, loop.phases(), control);
    }

    void refill() {
      int depth = strategy == LoopStrategy.HOST_SYNC ? 1 : 2;
      while (!allEnqueued.isDone()) {
        if (stopSeen || enqueued == loop.bound()) {
          allEnqueued.complete(null);
        } else if (submission.isStopping()) {
          submission.noteCutShort();
          allEnqueued.complete(null);
        } else if (chunksInFlight < depth) {
          enqueueChunk();
        } else {
          return;
        }
      }
    }

    private void enqueueChunk() {
      boolean blocking = strategy == LoopStrategy.HOST_SYNC;
      int size = Math.min(blocking ? 1 : sizer.next(enqueued), loop.bound() - enqueued);
      for (int end = enqueued + size; enqueued < end; enqueued++) {
        for (Binding phase : phases) {
          submission.stream().launch(phase, enqueued);
        }
      }
      int[] flags = snapshot(control);
      int[] watched = watch == null ? flags : snapshot(watch.buffer());
      latestControl = flags;
      chunksInFlight++;
      Lane lane = submission.lane();
      CompletableFuture<Void> reached =
          blocking ? lane.awaited(submission.workers()) : lane.reached();
      Futures.whenEnded(reached.thenRun(() -> chunkEnded(size, flags, watched)), this::noteFault);
    }

    private void chunkEnded(int size, int[] flags, int[] watched) {
      chunksInFlight--;
      sizer.chunkEnded(size);
      if (watch != null && !stopSeen) {
        submission.report(watch.observer(), watched);
      }
      stopSeen |= (flags[0] | flags[1]) != 0;
      refill();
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

  private long operandBytes() {
    long largest = 0;
    for (LaunchDefinition phase : loop.phases()) {
      for (Object argument : phase.arguments()) {
        if (argument instanceof DeviceBuffer<?> buffer) {
          largest = Math.max(largest, buffer.length() * buffer.type().bytes());
        }
      }
    }
    return largest;
  }

  private static void launchOnce(Submission submission, List<LaunchDefinition> launches) {
    for (Binding binding : bind(submission, launches, null)) {
      submission.stream().launch(binding, 0);
    }
  }

  private static List<Binding> bind(
      Submission submission, List<LaunchDefinition> launches, @Nullable Allocation control) {
    List<Binding> bindings = new ArrayList<>();
    for (LaunchDefinition launch : launches) {
      if (launch.groups() > 0) {
        bindings.add(submission.bind(launch, control));
      }
    }
    return bindings;
  }

  private static LoopStrategy resolve(LoopStrategy asked, DeviceInfo device) {
    List<LoopStrategy> supported = device.strategies();
    if (asked == LoopStrategy.AUTO) {
      return supported.get(0);
    }
    if (!supported.contains(asked)) {
      String names = supported.stream().map(Enum::name).collect(Collectors.joining(", "));
      throw new IllegalArgumentException(
          "Device \"%s\" cannot run loop strategy %s. Use AUTO, or one of: %s."
              .formatted(device.id(), asked, names));
    }
    return asked;
  }
}
