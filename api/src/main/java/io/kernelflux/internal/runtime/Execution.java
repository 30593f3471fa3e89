package io.kernelflux.internal.runtime;

import static java.util.Objects.requireNonNull;

import io.kernelflux.internal.runtime.Allocation.InFlight;
import io.kernelflux.internal.spi.KernelCode;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One subscription to a job, on its way through the device thread: lease, kernels, memory, a lane,
 * the steps, a last fence. However it ends, it ends in {@link #finish}, and never before that fence
 * if a step has run.
 */
final class Execution {
  /** A loop keeps its lane busy for long, so other jobs should avoid it. */
  private static final int LOOP_LOAD = 1 << 10;

  private final Engine engine;
  private final Recorder job;
  private final Footprint footprint;
  private final Mailbox<?> mailbox;
  private final Runnable deliverResult;
  private final CompletableFuture<Void> finished = new CompletableFuture<>();
  private volatile boolean stopping;

  /** The latest wait that a cancel may end. */
  private CompletableFuture<Void> queuedFor = Futures.DONE;

  private long phaseStart;
  private MemoryBudget budget;
  private boolean memoryReserved;
  private boolean memoryProvided;
  private List<ConstantCopy> pinned = List.of();
  private @Nullable Submission submission;

  <T> Execution(Engine engine, Recorder job, Supplier<? extends T> result, Mailbox<T> mailbox) {
    this.engine = engine;
    this.budget = engine.budget;
    this.job = job;
    this.footprint = job.footprint;
    this.mailbox = mailbox;
    this.deliverResult = () -> mailbox.succeed(result, this::cancel);
  }

  /** Queues the job. Safe on any thread. */
  void submit() {
    if (!engine.thread.offer(this::start)) {
      mailbox.end(engine.closedError());
    }
  }

  /** Stops the job as soon as is safe, and frees what it allocated. Safe on any thread. */
  void cancel() {
    stopping = true;
    engine.thread.offer(
        () -> {
          stop();
          discardKept();
        });
  }

  void markStopping() {
    stopping = true;
  }

  /** Ends any wait for a lease or for memory, after the job has been marked as stopping. */
  void stop() {
    if (queuedFor.cancel(false)) {
      budget.admit();
    }
  }

  List<KernelCode> kernels() {
    return job.kernels;
  }

  /** Ends, always normally, when the device has finished with the job's buffers. */
  CompletableFuture<Void> finished() {
    return finished;
  }

  private void start() {
    phaseStart = System.nanoTime();
    Turn turn;
    try {
      turn = takeTurn();
    } catch (RuntimeException refusal) {
      discardKept();
      mailbox.end(refusal);
      return;
    }
    engine.executions.add(this);
    engine.meters.jobs.incrementAndGet();
    CompletableFuture<Void> enqueued =
        queueFor(turn.granted())
            .thenCompose(granted -> engine.programs.load(job.kernels))
            .thenCompose(loaded -> reserveMemory())
            .thenCompose(reserved -> provideMemory())
            .thenCompose(provided -> joinLane(turn))
            .thenCompose(joined -> enqueueFrom(0, joined));
    Futures.whenEnded(enqueued, failure -> drain(turn, failure));
  }

  private Turn takeTurn() {
    engine.requireOpen();
    requireWanted();
    job.nesting.requireUsable(engine, footprint.older());
    Section section = job.nesting.sectionOn(engine);
    for (Allocation allocation : footprint.kept) {
      requireNonNull(allocation.owner).adopt(allocation);
      if (section != null) {
        section.adopt(allocation);
      }
    }
    return Turn.take(engine, job.nesting, footprint.claims, job.name());
  }

  private CompletableFuture<Void> queueFor(CompletableFuture<Void> wait) {
    queuedFor = wait;
    return wait;
  }

  private CompletableFuture<Void> reserveMemory() {
    requireWanted();
    MemoryBudget.Amount amount = amount(Footprint.bytes(footprint.kept));
    budget = job.nesting.budgetFor(engine, footprint.peakBytes());
    boolean leasesNothing = footprint.claims.size() == footprint.kept.size();
    return queueFor(
        budget.reserve(amount, footprint.copied, leasesNothing && job.nesting.holdsNothing()));
  }

  private MemoryBudget.Amount amount(long keptBytes) {
    return new MemoryBudget.Amount(keptBytes, Footprint.bytes(footprint.scratch), 0);
  }

  private CompletableFuture<Void> provideMemory() {
    memoryReserved = true;
    footprint.kept.forEach(allocation -> allocation.budget = budget);
    // Pinned first, or the job's own buffers could evict them.
    pinned = engine.constants.pin(footprint.constants);
    return engine
        .allocator
        .provide(footprint.created())
        .thenRun(() -> memoryProvided = true)
        .thenCompose(provided -> ConstantCache.upload(pinned));
  }

  private CompletableFuture<Submission> joinLane(Turn turn) {
    // Work in flight may yet clear a mark, so a marked input is judged only after it.
    Lane followed = anyInputMarked() ? null : turn.laneToFollow();
    CompletableFuture<Void> clear = followed == null ? turn.predecessorsFinished() : Futures.DONE;
    return clear.thenApply(
        ready -> {
          requireWanted();
          footprint.claims.keySet().forEach(Allocation::requireMemory);
          footprint.inputs.forEach(Allocation::requireUnmarked);
          Lane lane = followed == null ? engine.lanes.leastLoaded() : followed;
          lane.addLoad(load());
          engine.meters.span(Span.Kind.WAIT, job.name(), Span.NO_LANE, phaseStart);
          phaseStart = System.nanoTime();
          submission = new Submission(engine, lane, followed != null, mailbox, () -> stopping);
          return submission;
        });
  }

  private CompletableFuture<Void> enqueueFrom(int first, Submission into) {
    for (int index = first; index < job.steps.size(); index++) {
      if (stopping && footprint.outputs.isEmpty()) {
        into.noteCutShort();
        break;
      }
      CompletableFuture<Void> step = job.steps.get(index).enqueue(into);
      if (step != Futures.DONE) {
        int next = index + 1;
        return step.thenCompose(enqueued -> enqueueFrom(next, into));
      }
    }
    return Futures.DONE;
  }

  private void drain(Turn turn, @Nullable Throwable failure) {
    Submission started = submission;
    if (started == null) {
      engine.meters.span(Span.Kind.WAIT, job.name(), Span.NO_LANE, phaseStart);
      finish(turn, failure);
      return;
    }
    started.noteFault(failure);
    CompletableFuture<Void> drained = started.lane().reachedWithOthers();
    if (failure == null) {
      turn.handOn(new InFlight(job.name(), started.lane(), finished));
    }
    Futures.whenEnded(
        drained.thenRun(() -> footprint.inputs.forEach(Allocation::requireUnmarked)),
        fault -> {
          started.noteFault(fault);
          started.noteSpan(Span.Kind.RUN, job.name(), phaseStart);
          started.lane().addLoad(-load());
          updateMarks(started.fault());
          boolean incomplete = started.fault() == null && started.wasCutShort();
          finish(turn, incomplete ? new CancellationException() : started.fault());
        });
  }

  private void updateMarks(@Nullable Throwable fault) {
    for (Allocation output : fault == null ? footprint.replaced : footprint.outputs) {
      // The first fault is the cause; later jobs only trip over it.
      if (fault == null || output.mark == null) {
        output.mark = fault;
      }
    }
  }

  private void finish(Turn turn, @Nullable Throwable failure) {
    engine.executions.remove(this);
    engine.meters.jobs.decrementAndGet();
    if (failure != null) {
      discardKept();
    }
    releaseMemory();
    turn.release();
    finished.complete(null);
    if (failure == null) {
      job.releaseResults();
      deliverResult.run();
    } else {
      // Behind the closings above, so that the subscriber finds their memory free.
      boolean stopped = failure instanceof CancellationException;
      Runnable signal = () -> mailbox.end(stopped ? engine.closedError() : failure);
      if (!engine.thread.offer(signal)) {
        signal.run();
      }
    }
  }

  private void releaseMemory() {
    if (!memoryReserved) {
      return;
    }
    engine.constants.unpin(pinned);
    footprint.scratch.forEach(engine.allocator::free);
    if (!memoryProvided) {
      footprint.kept.forEach(engine.allocator::free);
    }
    budget.release(amount(memoryProvided ? 0 : Footprint.bytes(footprint.kept)), footprint.copied);
  }

  private void discardKept() {
    for (Allocation allocation : footprint.kept) {
      CompletableFuture<Void> unused = engine.close(allocation, job.nesting);
    }
  }

  private boolean anyInputMarked() {
    for (Allocation input : footprint.inputs) {
      if (input.mark != null) {
        return true;
      }
    }
    return false;
  }

  private void requireWanted() {
    if (stopping) {
      throw new CancellationException();
    }
  }

  private int load() {
    return job.hasLoop() ? LOOP_LOAD : 1;
  }
}
