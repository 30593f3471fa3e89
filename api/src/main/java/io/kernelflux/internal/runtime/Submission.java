package io.kernelflux.internal.runtime;

import io.kernelflux.internal.kernel.LaunchDefinition;
import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Stream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the steps of a running job enqueue their work with. */
final class Submission {
  private final Engine engine;
  private final Lane lane;
  private final Mailbox<?> mailbox;
  private final BooleanSupplier stopping;

  /** Whether the lane may hold unfinished work on this job's buffers. */
  private boolean laneBusy;

  private boolean cutShort;
  private @Nullable Throwable fault;

  Submission(
      Engine engine, Lane lane, boolean followsWork, Mailbox<?> mailbox, BooleanSupplier stopping) {
    this.engine = engine;
    this.lane = lane;
    this.laneBusy = followsWork;
    this.mailbox = mailbox;
    this.stopping = stopping;
  }

  Lane lane() {
    return lane;
  }

  Workers workers() {
    return engine.workers;
  }

  Stream stream() {
    laneBusy = true;
    return lane.stream();
  }

  /** Whether the subscriber has cancelled or the device is closing. */
  boolean isStopping() {
    return stopping.getAsBoolean();
  }

  /** Records that work was left out for that reason, so the job has no result. */
  void noteCutShort() {
    cutShort = true;
  }

  boolean wasCutShort() {
    return cutShort;
  }

  /** Records a failure, if there is one. The first is the one that the job ends with. */
  void noteFault(@Nullable Throwable failure) {
    if (fault == null) {
      fault = failure;
    }
  }

  @Nullable Throwable fault() {
    return fault;
  }

  /** Does host work on a worker while the device gets on with what is enqueued. */
  <T> CompletableFuture<T> meanwhile(Supplier<T> work) {
    // Other jobs may use the lane in between, and must not be handed this job's faults.
    Futures.whenEnded(lane.reached(), this::noteFault);
    return engine.workers.call(work);
  }

  void report(Consumer<int[]> observer, int[] contents) {
    mailbox.progress(observer, contents);
  }

  /** Prepares a launch: as a phase of the loop with this control buffer, or else on its own. */
  Program.Binding bind(LaunchDefinition launch, @Nullable Allocation control) {
    List<Object> arguments = new ArrayList<>(launch.arguments().size() + 1);
    for (Object argument : launch.arguments()) {
      arguments.add(
          argument instanceof Buffer<?> buffer ? buffer.allocation.requireMemory() : argument);
    }
    if (control != null) {
      arguments.add(control.requireMemory());
    }
    KernelCode code = control == null ? launch.kernel().plainCode() : launch.kernel().phaseCode();
    return engine.programs.get(code).bind(launch.groups(), arguments);
  }

  CompletableFuture<Void> write(Allocation target, long offset, HostRange source) {
    Memory memory = target.requireMemory();
    return transfer(
        source,
        () -> stream().write(memory, offset, source),
        () -> engine.driver.write(memory, offset, source));
  }

  CompletableFuture<Void> read(Allocation source, long offset, HostRange target) {
    Memory memory = source.requireMemory();
    return transfer(
        target,
        () -> stream().read(memory, offset, target),
        () -> engine.driver.read(memory, offset, target));
  }

  private CompletableFuture<Void> transfer(HostRange range, Runnable queued, Runnable blocking) {
    if (range.bytes() <= engine.driver.queuedTransferLimit()) {
      if (range.length() > 0) {
        queued.run();
      }
      return Futures.DONE;
    }
    // A large transfer goes around the lane, so the lane's work must finish first.
    CompletableFuture<Void> idle = laneBusy ? lane.reached() : Futures.DONE;
    laneBusy = false;
    return idle.thenCompose(reached -> engine.workers.run(blocking));
  }
}
