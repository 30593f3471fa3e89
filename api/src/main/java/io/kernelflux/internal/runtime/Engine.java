package io.kernelflux.internal.runtime;

import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceOptions;
import io.kernelflux.internal.lease.LeaseTable;
import io.kernelflux.internal.lease.Mode;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.threads.DeviceThread;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** The parts of one open device, and the closing of its buffers and of itself. */
final class Engine {
  final DeviceInfo info;
  final Driver driver;
  final DeviceThread thread;
  final Lanes lanes;
  final Workers workers;
  final MemoryBudget budget;
  final Allocator allocator;
  final Programs programs;
  final LeaseTable<Allocation> leases = new LeaseTable<>();
  final Set<Execution> executions = new LinkedHashSet<>();
  final Scope outermost = new Scope(null);
  private @Nullable CompletableFuture<Void> shutdown;

  Engine(Driver driver, DeviceOptions options) {
    this.driver = driver;
    this.info = limited(driver.info(), options.memoryLimit());
    this.lanes = new Lanes(driver, this::wake);
    this.thread = new DeviceThread("kernelflux-" + info.id(), lanes);
    this.workers = new Workers(driver, thread);
    this.budget = new MemoryBudget(info);
    this.allocator = new Allocator(driver, workers, budget);
    this.programs = new Programs(driver, workers);
    thread.execute(driver::bindThread);
    thread.start();
  }

  private void wake() {
    thread.wake();
  }

  boolean isClosing() {
    return shutdown != null;
  }

  IllegalStateException closedError() {
    return new IllegalStateException("Device \"" + info.id() + "\" is closed.");
  }

  /** Ends, on the device thread, when the lease is granted and the jobs before it have finished. */
  CompletableFuture<Void> close(Allocation allocation) {
    CompletableFuture<Void> begun = allocation.closing;
    if (begun != null) {
      return begun;
    }
    CompletableFuture<Void> closed = new CompletableFuture<>();
    allocation.closing = closed;
    Turn turn = new Turn(leases, Map.of(allocation, Mode.EXCLUSIVE), thread);
    Futures.whenEnded(
        turn.granted().thenCompose(granted -> turn.predecessorsFinished()),
        never -> {
          free(allocation);
          turn.release();
          closed.complete(null);
        });
    return closed;
  }

  /** Closes a scope's buffers, and refuses it new ones. */
  CompletableFuture<Void> close(Scope scope) {
    List<CompletableFuture<Void>> closings = new ArrayList<>();
    for (Allocation allocation : scope.end()) {
      closings.add(close(allocation));
    }
    return Futures.all(closings);
  }

  /** Closes the device: ends its jobs, then gives everything back to the driver. */
  CompletableFuture<Void> shutDown() {
    if (shutdown != null) {
      return shutdown;
    }
    CompletableFuture<Void> ended = new CompletableFuture<>();
    shutdown = ended;
    List<CompletableFuture<Void>> pending = new ArrayList<>();
    for (Execution execution : List.copyOf(executions)) {
      pending.add(execution.finished());
      execution.stop();
    }
    pending.add(close(outermost));
    Futures.whenEnded(
        Futures.all(pending)
            .thenCompose(idle -> allocator.trimPool(0))
            .thenCompose(freed -> closeDriver(programs.removeAll())),
        failure -> {
          thread.shutDown();
          Futures.end(ended, failure);
        });
    return ended;
  }

  /** A cold publisher of one of the closings above. With the device gone, all is closed. */
  Mono<Void> closing(Supplier<CompletableFuture<Void>> action) {
    return Mono.create(
        sink -> {
          Mailbox<Void> mailbox = Mailbox.of(sink);
          if (!thread.offer(() -> Futures.whenEnded(Futures.attempt(action), mailbox::end))) {
            sink.success();
          }
        });
  }

  private void free(Allocation allocation) {
    if (allocation.memory != null) {
      allocator.free(allocation);
      budget.release(allocation.bytes(), 0);
    }
    if (allocation.owner != null) {
      allocation.owner.forget(allocation);
    }
  }

  private CompletableFuture<Void> closeDriver(List<Program> loaded) {
    return workers.run(
        () -> {
          try {
            loaded.forEach(Program::unload);
          } finally {
            driver.close();
          }
        });
  }

  private static DeviceInfo limited(DeviceInfo info, long memoryLimit) {
    return new DeviceInfo(
        info.id(),
        info.name(),
        info.type(),
        info.processors(),
        Math.min(info.memoryBytes(), memoryLimit),
        Math.min(info.maxBufferBytes(), memoryLimit),
        info.strategies());
  }
}
