package io.kernelflux.internal.runtime;

import io.kernelflux.internal.kernel.ConstantDefinition;
import io.kernelflux.internal.kernel.KernelDefinition;
import io.kernelflux.internal.kernel.LaunchDefinition;
import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Replay;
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
  private final Backlog.Entry entry;
  private final Mailbox<?> mailbox;
  private final BooleanSupplier stopping;

  /** Whether the lane may hold unfinished work on this job's buffers. */
  private boolean laneBusy;

  private boolean cutShort;
  private @Nullable Throwable fault;

  Submission(
      Engine engine,
      Lane lane,
      Backlog.Entry entry,
      boolean followsWork,
      Mailbox<?> mailbox,
      BooleanSupplier stopping) {
    this.engine = engine;
    this.lane = lane;
    this.entry = entry;
    this.laneBusy = followsWork;
    this.mailbox = mailbox;
    this.stopping = stopping;
  }

  Lane lane() {
    return lane;
  }

  /** The job's part of its lane's backlog. A step that may last for any time drops it. */
  Backlog.Entry entry() {
    return entry;
  }

  Workers workers() {
    return engine.workers;
  }

  Stream stream() {
    noteLaneBusy();
    return lane.stream();
  }

  void noteLaneBusy() {
    laneBusy = true;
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

  void noteSpan(Span.Kind kind, String name, long startNanos) {
    engine.meters.span(kind, name, lane.number, startNanos);
  }

  Program program(KernelCode code) {
    return engine.programs.get(code);
  }

  /** Prepares launches: as phases of the loop with this control buffer, or else on their own. */
  List<Program.Binding> bind(List<LaunchDefinition> launches, @Nullable Allocation control) {
    List<Program.Binding> bindings = new ArrayList<>(launches.size());
    for (LaunchDefinition launch : launches) {
      if (launch.groups() > 0) {
        List<Object> arguments = arguments(launch);
        if (control != null) {
          arguments.add(control.requireMemory());
        }
        KernelDefinition kernel = launch.kernel();
        KernelCode code = control == null ? kernel.plainCode() : kernel.phaseCode();
        bindings.add(program(code).bind(launch.groups(), arguments));
      }
    }
    return bindings;
  }

  /** A launch's arguments, with each buffer and constant as its memory. */
  List<Object> arguments(LaunchDefinition launch) {
    List<Object> arguments = new ArrayList<>(launch.arguments().size() + 1);
    for (Object argument : launch.arguments()) {
      if (argument instanceof Buffer<?> buffer) {
        arguments.add(buffer.allocation.requireMemory());
      } else if (argument instanceof ConstantDefinition<?> constant) {
        arguments.add(engine.constants.memoryOf(constant));
      } else {
        arguments.add(argument);
      }
    }
    return arguments;
  }

  /** Enqueues a launch that is no loop's phase. */
  void launch(LaunchDefinition launch) {
    if (launch.groups() > 0) {
      launch(program(launch.kernel().plainCode()).bind(launch.groups(), arguments(launch)), 0);
    }
  }

  void launch(Program.Binding binding, int iteration) {
    stream().launch(binding, iteration);
    engine.meters.launches.incrementAndGet();
  }

  void iterate(List<Program.Binding> phases, Allocation control, int first, int count) {
    stream().iterate(phases, control.requireMemory(), first, count);
    engine.meters.launches.incrementAndGet();
  }

  void replay(Replay captured, int launches) {
    captured.enqueueOn(stream());
    engine.meters.launches.addAndGet(launches);
  }

  CompletableFuture<Void> write(Allocation target, long offset, HostRange source) {
    Memory memory = target.requireMemory();
    engine.meters.bytesUploaded.addAndGet(source.bytes());
    return transfer(
        source,
        () -> stream().write(memory, offset, source),
        () -> engine.driver.write(memory, offset, source));
  }

  CompletableFuture<Void> read(Allocation source, long offset, HostRange target) {
    Memory memory = source.requireMemory();
    engine.meters.bytesDownloaded.addAndGet(target.bytes());
    return transfer(
        target,
        () -> stream().read(memory, offset, target),
        () -> engine.driver.read(memory, offset, target));
  }

  /** Ends when the lane has finished with the job's buffers, so that a worker may use them. */
  CompletableFuture<Void> laneIdle() {
    CompletableFuture<Void> idle = laneBusy ? lane.reached() : Futures.DONE;
    laneBusy = false;
    return idle;
  }

  private CompletableFuture<Void> transfer(HostRange range, Runnable queued, Runnable blocking) {
    if (range.bytes() > engine.driver.queuedTransferLimit()) {
      return laneIdle().thenCompose(idle -> engine.workers.run(blocking));
    }
    if (range.length() > 0) {
      queued.run();
    }
    return Futures.DONE;
  }
}
