package io.kernelflux.internal.runtime;

import static io.kernelflux.internal.runtime.Futures.after;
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

  // Set by start.
  private Turn turn;
  private Roster<Execution>.Place place;

  private long phaseStart;

  private @Nullable Supplies supplies;
  private @Nullable Lane lane;
  private @Nullable Submission submission;

  @SuppressWarnings("NullAway.Init")
  <T> Execution(Engine engine, Recorder job, Supplier<? extends T> result, Mailbox<T> mailbox) {
    this.engine = engine;
    this.job = job;
    this.footprint = job.footprint;
    this.mailbox = mailbox;
    this.deliverResult = () -> mailbox.succeed(result, this::cancel);
  }

  /** Queues the job, which has been counted among the device's. Safe on any thread. */
  void submit() {
    mailbox.onObserverFailure(this::cancel);
    if (!engine.begin(this::start)) {
      engine.meters.jobs.decrementAndGet();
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

  /** Ends any wait for a lease, memory or a lane, after the job has been marked as stopping. */
  void stop() {
    queuedFor.cancel(false);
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
    try {
      turn = takeTurn();
    } catch (RuntimeException refusal) {
      engine.meters.jobs.decrementAndGet();
      discardKept();
      mailbox.end(refusal);
      return;
    }
    place = engine.executions.join(this);
    CompletableFuture<Void> loaded = after(queueFor(turn.granted()), this::loadKernels);
    CompletableFuture<Void> supplied =
        footprint.needsSupplies() ? after(loaded, this::supply) : loaded;
    Futures.whenEnded(after(supplied, this::enqueueInTurn), this::drain);
  }

  private Turn takeTurn() {
    engine.requireOpen();
    requireWanted();
    job.nesting.requireUsable(engine, footprint.older);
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

  private CompletableFuture<Void> loadKernels() {
    return engine.programs.load(job.kernels);
  }

  private CompletableFuture<Void> supply() {
    requireWanted();
    supplies = new Supplies(engine, footprint, job.nesting);
    return after(queueFor(supplies.reserve()), supplies::provide);
  }

  /** Enqueues the steps behind conflicting work if that is all on one lane, or else after it. */
  private CompletableFuture<Void> enqueueInTurn() {
    requireWanted();
    // Work in flight may yet clear a mark, so a marked input is judged only after it.
    Lane followed = tornInput() != null ? null : turn.laneToFollow();
    return followed != null
        ? joinLane(followed, true)
        : after(turn.predecessorsFinished(), () -> joinLane(engine.lanes.leastLoaded(), false));
  }

  private CompletableFuture<Void> joinLane(Lane chosen, boolean followsWork) {
    requireWanted();
    footprint.claims.forEach((allocation, mode) -> allocation.requireMemory());
    footprint.inputs.forEach(Allocation::requireUnmarked);
    lane = chosen;
    chosen.addLoad(load());
    return after(queueFor(chosen.backlog.room()), () -> enqueueOn(chosen, followsWork));
  }

  private CompletableFuture<Void> enqueueOn(Lane joined, boolean followsWork) {
    requireWanted();
    engine.meters.span(Span.Kind.WAIT, job.name(), Span.NO_LANE, phaseStart);
    phaseStart = System.nanoTime();
    Backlog.Entry entry = joined.backlog.addJob(engine.jobTimes.of(job.shape), phaseStart);
    submission = new Submission(engine, joined, entry, followsWork, mailbox, () -> stopping);
    return enqueueFrom(0, submission);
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

  private void drain(@Nullable Throwable failure) {
    Submission started = submission;
    if (started == null) {
      engine.meters.span(Span.Kind.WAIT, job.name(), Span.NO_LANE, phaseStart);
      finish(failure);
      return;
    }
    started.noteFault(failure);
    started.lane().whenReached(fault -> drained(started, fault));
    if (failure == null) {
      turn.handOn(new InFlight(job.name(), started.lane(), finished));
    }
  }

  private void drained(Submission ended, @Nullable Throwable fault) {
    ended.noteFault(fault != null ? fault : tornInput());
    ended.noteSpan(Span.Kind.RUN, job.name(), phaseStart);
    if (ended.fault() == null && !ended.wasCutShort()) {
      ended.entry().end();
    } else {
      ended.entry().drop();
    }
    engine.standstill.noteMotion();
    updateMarks(ended.fault());
    boolean incomplete = ended.fault() == null && ended.wasCutShort();
    finish(incomplete ? new CancellationException() : ended.fault());
  }

  private void updateMarks(@Nullable Throwable fault) {
    for (Allocation output : fault == null ? footprint.replaced : footprint.outputs) {
      // The first fault is the cause; later jobs only trip over it.
      if (fault == null || output.mark == null) {
        output.mark = fault;
      }
    }
  }

  private void finish(@Nullable Throwable failure) {
    place.leave();
    if (lane != null) {
      lane.addLoad(-load());
    }
    engine.meters.jobs.decrementAndGet();
    if (failure != null) {
      discardKept();
    }
    if (supplies != null) {
      supplies.release();
    }
    turn.release();
    finished.complete(null);
    if (failure == null) {
      job.releaseResults();
      deliverResult.run();
    } else {
      // Behind the closings above, so that the subscriber finds their memory free.
      boolean stopped = failure instanceof CancellationException;
      Runnable signal =
          stopped ? () -> mailbox.endStopped(engine.closedError()) : () -> mailbox.end(failure);
      if (!engine.thread.offer(signal)) {
        signal.run();
      }
    }
  }

  private void discardKept() {
    for (Allocation allocation : footprint.kept) {
      CompletableFuture<Void> unused = engine.close(allocation, job.nesting);
    }
  }

  /** The error for the first input that is marked, if any is. */
  private @Nullable RuntimeException tornInput() {
    for (Allocation input : footprint.inputs) {
      if (input.mark != null) {
        return input.tornError(input.mark);
      }
    }
    return null;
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
