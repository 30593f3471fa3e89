package io.kernelflux.internal.job;

import static java.util.Objects.requireNonNull;

import io.kernelflux.DeviceException;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.Job;
import io.kernelflux.internal.kernel.ConstantDefinition;
import io.kernelflux.internal.lease.Leasing;
import io.kernelflux.internal.lease.Section;
import io.kernelflux.internal.lease.Turn;
import io.kernelflux.internal.memory.DeviceMemory;
import io.kernelflux.internal.memory.MemoryRequest;
import io.kernelflux.internal.meter.Meters;
import io.kernelflux.internal.meter.Span;
import io.kernelflux.internal.stream.Programs;
import io.kernelflux.internal.stream.Streams;
import io.kernelflux.internal.stream.Submission;
import io.kernelflux.internal.threads.DeviceThread;
import io.kernelflux.internal.threads.Futures;
import io.kernelflux.internal.threads.Mailbox;
import io.kernelflux.internal.threads.Origin;
import io.kernelflux.internal.threads.Workers;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes each of a device's jobs through its states: lease, kernels, memory, a stream, the steps,
 * and a last fence.
 */
public final class Jobs {
  private final Admission admission;
  private final DeviceThread thread;
  private final Buffers buffers;
  private final Leasing leasing;
  private final Programs programs;
  private final DeviceMemory memory;
  private final Streams streams;
  private final Replays replays;
  private final Meters meters;

  /** By number, since a new object's first identity hash would cost more than its entry. */
  private final Map<Long, Execution> executions = new LinkedHashMap<>();

  private long nextNumber;

  public Jobs(
      Admission admission,
      DeviceThread thread,
      Buffers buffers,
      Leasing leasing,
      Programs programs,
      DeviceMemory memory,
      Streams streams,
      Replays replays,
      Meters meters) {
    this.admission = admission;
    this.thread = thread;
    this.buffers = buffers;
    this.leasing = leasing;
    this.programs = programs;
    this.memory = memory;
    this.streams = streams;
    this.replays = replays;
    this.meters = meters;
  }

  /** Stops every job as a cancel would, and ends when the device has finished with them. */
  public CompletableFuture<Void> stopAll() {
    List<Execution> all = List.copyOf(executions.values());
    // All are told before any ends, or one would start in the room that another leaves.
    all.forEach(execution -> execution.stopping = true);
    all.forEach(execution -> execution.queuedFor.cancel(false));
    return Futures.all(all.stream().map(execution -> execution.finished).toList());
  }

  /** Names what the device has been given and has not finished: kernels, or jobs that have none. */
  public List<String> running() {
    Set<String> names = new LinkedHashSet<>();
    for (Execution execution : executions.values()) {
      if (execution.submission != null && execution.submission.hasStarted()) {
        Recorder job = execution.job;
        job.kernels.forEach(kernel -> names.add("kernel " + kernel.name()));
        if (job.kernels.isEmpty()) {
          names.add(job.name());
        }
      }
    }
    return List.copyOf(names);
  }

  /**
   * Records a job on the subscriber's thread, and queues it.
   *
   * @param onCancel is given what cancels the job, before the job can begin
   * @param blocks whether this thread is about to block on the job, and so can take its signals
   */
  <T> void run(
      Scope scope,
      Function<? super Job, ? extends Supplier<? extends T>> plan,
      Mailbox<T> mailbox,
      Consumer<Runnable> onCancel,
      boolean blocks) {
    Execution execution;
    long others = meters.jobs.getAndIncrement();
    try {
      admission.requirePlaceBeside(others, "operations");
      MemoryRequest request = memory.newRequest(mailbox.origin(), scope.account);
      if (Section.of(mailbox.origin().context()) != null) {
        request.noteLease(null);
      }
      Recorder job = new Recorder(scope, buffers, replays, request, mailbox);
      execution = record(job, plan, mailbox);
    } catch (Throwable failure) {
      meters.jobs.decrementAndGet();
      if (failure instanceof LinkageError || failure instanceof VirtualMachineError) {
        throw Workers.signallable(failure);
      }
      throw failure;
    }
    Runnable cancel = execution::cancel;
    onCancel.accept(cancel);
    mailbox.onFailure(cancel);
    if (!(blocks ? attend(execution) : thread.offerJob(execution::start))) {
      meters.jobs.decrementAndGet();
      mailbox.end(admission.closedError());
    }
  }

  private <T> Execution record(
      Recorder job,
      Function<? super Job, ? extends Supplier<? extends T>> plan,
      Mailbox<T> mailbox) {
    try {
      Supplier<? extends T> result = plan.apply(job);
      job.seal();
      memory.requirePossible(job.footprint.request);
      return new Execution(job, result, mailbox);
    } catch (DeviceMemoryException shortage) {
      throw job.explained(shortage);
    }
  }

  private boolean attend(Execution execution) {
    Mailbox<?> mailbox = execution.mailbox;
    mailbox.hold();
    try {
      return thread.attendJob(execution::start, mailbox::holdsEnd);
    } finally {
      mailbox.collect();
    }
  }

  private Object memoryOf(Object argument) {
    if (argument instanceof Buffer<?> buffer) {
      return buffer.state.requireMemory();
    }
    return argument instanceof ConstantDefinition<?> constant
        ? memory.memoryOf(constant)
        : argument;
  }

  /**
   * One subscription to a job. However it ends, it ends in {@link #finish}, and never before its
   * last fence if a step has run.
   */
  private final class Execution {
    final Recorder job;

    /** Ends, always normally, when the device has finished with the job's buffers. */
    final CompletableFuture<Void> finished = new CompletableFuture<>();

    volatile boolean stopping;

    /** The latest wait that a cancel may end. */
    CompletableFuture<Void> queuedFor = Futures.DONE;

    @Nullable Submission submission;

    private final Footprint footprint;
    private final Mailbox<?> mailbox;
    private final Runnable deliverResult;
    private Long number = 0L;
    private long spanStart;
    private @Nullable Turn turn;
    private Programs.@Nullable Pinned kernels;

    <T> Execution(Recorder job, Supplier<? extends T> result, Mailbox<T> mailbox) {
      this.job = job;
      this.footprint = job.footprint;
      this.mailbox = mailbox;
      this.deliverResult = () -> mailbox.succeed(() -> job.conclude(result));
    }

    /** Stops the job as soon as is safe, and frees what it allocated. Safe on any thread. */
    void cancel() {
      stopping = true;
      thread.offer(
          () -> {
            queuedFor.cancel(false);
            discardKept();
          });
    }

    void start() {
      spanStart = System.nanoTime();
      number = nextNumber++;
      executions.put(number, this);
      CompletableFuture<Void> leased = Futures.attempt(this::takeTurn);
      CompletableFuture<Void> loaded = Futures.after(leased, this::loadKernels);
      CompletableFuture<Void> supplied =
          footprint.request.isEmpty() ? loaded : Futures.after(loaded, this::supply);
      Futures.whenEnded(Futures.after(supplied, this::chooseStream), this::drain);
    }

    private CompletableFuture<Void> takeTurn() {
      admission.requireOpen();
      requireWanted();
      Origin origin = mailbox.origin();
      leasing.requireUsable(origin, footprint.older);
      footprint.kept.forEach(buffer -> buffers.adopt(buffer, origin));
      turn = leasing.take(origin, footprint.claims, job.name());
      return queueFor(turn.granted());
    }

    private CompletableFuture<Void> loadKernels() {
      kernels = programs.load(job.kernels);
      return kernels.loaded();
    }

    private CompletableFuture<Void> supply() {
      requireWanted();
      return Futures.after(
          queueFor(memory.admit(footprint.request)), () -> memory.provide(footprint.request));
    }

    /** Goes behind conflicting work if that is all on one stream, or else waits for it. */
    private CompletableFuture<Void> chooseStream() {
      requireWanted();
      Turn own = requireNonNull(turn);
      // Work in flight may yet clear a mark, so a marked input is judged only after it.
      int followed = footprint.tornInput() != null ? Turn.NO_STREAM : own.streamToFollow();
      return followed != Turn.NO_STREAM
          ? join(followed)
          : Futures.after(own.predecessorsFinished(), () -> join(Turn.NO_STREAM));
    }

    private CompletableFuture<Void> join(int followed) {
      requireWanted();
      footprint.older.forEach(BufferState::requireMemory);
      DeviceException torn = footprint.tornInput();
      if (torn != null) {
        throw torn;
      }
      Submission joined =
          streams.join(
              followed, job.shape, job.hasLoop(), programs, Jobs.this::memoryOf, () -> stopping);
      submission = joined;
      return Futures.after(queueFor(joined.room()), () -> enqueue(joined));
    }

    private CompletableFuture<Void> enqueue(Submission into) {
      requireWanted();
      meters.span(Span.Kind.WAIT, job.name(), Span.NO_STREAM, spanStart);
      spanStart = System.nanoTime();
      into.start(spanStart);
      return enqueueFrom(0, into);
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
      if (started == null || !started.hasStarted()) {
        meters.span(Span.Kind.WAIT, job.name(), Span.NO_STREAM, spanStart);
        finish(failure);
        return;
      }
      started.noteFault(failure);
      started.whenFinished(() -> drained(started));
      if (failure == null) {
        requireNonNull(turn).handOn(started.streamNumber(), finished);
      }
    }

    private void drained(Submission ended) {
      ended.noteFault(footprint.tornInput());
      meters.span(Span.Kind.RUN, job.name(), ended.streamNumber(), spanStart);
      footprint.updateMarks(ended.fault());
      boolean incomplete = ended.fault() == null && ended.wasCutShort();
      finish(incomplete ? new CancellationException() : ended.fault());
    }

    private void finish(@Nullable Throwable failure) {
      executions.remove(number);
      if (submission != null) {
        submission.leave();
      }
      if (kernels != null) {
        kernels.release();
      }
      meters.jobs.decrementAndGet();
      if (failure != null) {
        discardKept();
      }
      memory.release(footprint.request);
      if (turn != null) {
        turn.release();
      }
      finished.complete(null);
      if (failure == null) {
        deliverResult.run();
        return;
      }
      // Queued behind the closings above, so that the subscriber finds their memory free.
      Throwable error = errorFor(failure);
      if (!thread.offer(() -> mailbox.end(error))) {
        mailbox.end(error);
      }
    }

    private Throwable errorFor(Throwable failure) {
      if (failure instanceof DeviceMemoryException shortage) {
        return job.explained(shortage);
      }
      return failure instanceof CancellationException ? admission.closedError() : failure;
    }

    private void discardKept() {
      Section from = Section.of(mailbox.origin().context());
      for (Buffer<?> buffer : footprint.kept) {
        CompletableFuture<Void> unused = buffers.close(buffer.state, from);
      }
    }

    private CompletableFuture<Void> queueFor(CompletableFuture<Void> wait) {
      queuedFor = wait;
      return wait;
    }

    private void requireWanted() {
      if (stopping) {
        throw new CancellationException();
      }
    }
  }
}
