package io.kernelflux.internal.stream;

import static java.util.Objects.requireNonNull;

import io.kernelflux.DeviceException;
import io.kernelflux.internal.kernel.LaunchDefinition;
import io.kernelflux.internal.meter.Span;
import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Replay;
import io.kernelflux.internal.spi.Stream;
import io.kernelflux.internal.threads.Futures;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One job on one stream: what its steps enqueue their work with, and how that work ended. */
public final class Submission {
  /** A loop keeps its stream busy, so it counts as this many jobs when one is chosen. */
  private static final int LOOP_LOAD = 1 << 10;

  private final Streams all;
  private final ManagedStream managed;
  private final Backlog.Estimate estimate;
  private final int load;
  private final Binder binder;
  private final BooleanSupplier stopping;

  /** The job's part of the stream's backlog. Null until it starts. */
  private Backlog.@Nullable Entry entry;

  /** Whether the stream may hold unfinished work on this job's buffers. */
  private boolean unfinishedWork;

  private boolean cutShort;
  private @Nullable Throwable fault;

  Submission(
      Streams all,
      ManagedStream managed,
      boolean followsWork,
      Backlog.Estimate estimate,
      boolean hasLoop,
      Binder binder,
      BooleanSupplier stopping) {
    this.all = all;
    this.managed = managed;
    this.unfinishedWork = followsWork;
    this.estimate = estimate;
    this.load = hasLoop ? LOOP_LOAD : 1;
    this.binder = binder;
    this.stopping = stopping;
    managed.load += load;
    all.jobs++;
  }

  public int streamNumber() {
    return managed.number;
  }

  /** Ends when the stream takes more work, which must be added at once. Cancel it to withdraw. */
  public CompletableFuture<Void> room() {
    return managed.backlog.room();
  }

  /** Takes the room, before the first step. */
  public void start(long now) {
    entry = managed.backlog.addJob(estimate, now);
  }

  public boolean hasStarted() {
    return entry != null;
  }

  /** Leaves the backlog, before a step that may last for any time and must let others through. */
  public void leaveBacklog() {
    requireNonNull(entry).drop();
  }

  /** Runs {@code action} once the device has finished the job; never within this call. */
  public void whenFinished(Runnable action) {
    managed.whenReached(
        failure -> {
          noteFault(binder.failedCheck());
          noteFault(failure);
          action.run();
        });
  }

  /** Leaves the stream. Only a job that ran whole tells how long its like will take. */
  public void leave() {
    managed.load -= load;
    all.jobs--;
    if (entry != null && fault == null && !cutShort) {
      entry.end();
    } else if (entry != null) {
      entry.drop();
    }
  }

  /** Whether the subscriber has cancelled or the device is closing. */
  public boolean isStopping() {
    return stopping.getAsBoolean();
  }

  /** Records that work was left out because the job is stopping, so it has no result. */
  public void noteCutShort() {
    cutShort = true;
  }

  public boolean wasCutShort() {
    return cutShort;
  }

  /** Records a failure, if there is one. The first is the one that the job ends with. */
  public void noteFault(@Nullable Throwable failure) {
    if (fault == null) {
      fault = failure;
    }
  }

  public @Nullable Throwable fault() {
    return fault;
  }

  public Binder binder() {
    return binder;
  }

  /** The driver's stream, to enqueue on. */
  public Stream stream() {
    unfinishedWork = true;
    return managed.stream;
  }

  /** Enqueues a launch that is no loop's phase. */
  public void launch(LaunchDefinition launch) {
    if (launch.groups() > 0) {
      launch(binder.bind(launch), 0);
    }
  }

  public void launch(Program.Binding binding, int iteration) {
    binder.noteLaunch();
    stream().launch(binding, iteration);
    all.meters.launches.incrementAndGet();
  }

  public void iterate(List<Program.Binding> phases, Memory control, int first, int count) {
    stream().iterate(phases, control, first, count);
    all.meters.launches.incrementAndGet();
  }

  public void replay(Replay captured, int launches) {
    binder.noteLaunch();
    captured.enqueueOn(stream());
    all.meters.launches.addAndGet(launches);
  }

  /**
   * Ends when the device has finished a loop's chunk, which is all enqueued.
   *
   * @param blocking whether a worker waits for it in the driver
   */
  public CompletableFuture<Void> chunkFinished(String name, long startNanos, boolean blocking) {
    CompletableFuture<Void> reached = managed.reached(blocking ? all.workers : null);
    Backlog.Entry chunk = managed.backlog.addChunk(startNanos);
    return reached
        .whenComplete(
            (done, failure) -> {
              chunk.end();
              all.meters.span(Span.Kind.CHUNK, name, managed.number, startNanos);
            })
        .thenRun(this::requireChecksPassed);
  }

  public CompletableFuture<Void> write(Memory target, long offset, HostRange source) {
    all.meters.bytesUploaded.addAndGet(source.bytes());
    return transfer(
        source,
        () -> stream().write(target, offset, source),
        () -> all.driver.write(target, offset, source));
  }

  public CompletableFuture<Void> read(Memory source, long offset, HostRange target) {
    all.meters.bytesDownloaded.addAndGet(target.bytes());
    return transfer(
        target,
        () -> stream().read(source, offset, target),
        () -> all.driver.read(source, offset, target));
  }

  /** Does host work on a worker while the device gets on with what is enqueued. */
  public <T> CompletableFuture<T> meanwhile(Supplier<T> work) {
    // Other jobs may use the stream in between, and must not be handed this job's faults.
    Futures.whenEnded(managed.reached(), this::noteFault);
    return all.workers.call(work);
  }

  /** Lends the stream to code that may block for any time, once the earlier steps have finished. */
  public CompletableFuture<Void> lend(Consumer<Stream> borrower) {
    return earlierStepsFinished()
        .thenCompose(
            idle -> {
              leaveBacklog();
              Stream lent = stream();
              return all.workers.run(() -> borrower.accept(lent));
            });
  }

  private void requireChecksPassed() {
    DeviceException failure = binder.failedCheck();
    if (failure != null) {
      throw failure;
    }
  }

  private CompletableFuture<Void> earlierStepsFinished() {
    CompletableFuture<Void> finished =
        unfinishedWork ? managed.reached().thenRun(this::requireChecksPassed) : Futures.DONE;
    unfinishedWork = false;
    return finished;
  }

  private CompletableFuture<Void> transfer(HostRange range, Runnable queued, Runnable blocking) {
    if (range.bytes() > all.driver.queuedTransferLimit()) {
      return earlierStepsFinished().thenCompose(idle -> all.workers.run(blocking));
    }
    if (range.length() > 0) {
      queued.run();
    }
    return Futures.DONE;
  }
}
