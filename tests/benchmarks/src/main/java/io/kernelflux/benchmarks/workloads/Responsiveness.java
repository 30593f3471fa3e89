package io.kernelflux.benchmarks.workloads;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.cli.workloads.Workload.await;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.cli.workloads.Workload;
import io.kernelflux.stabilizer.DeviceTableau;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Mono;

/** How quickly a busy device answers, and what an idle one costs. */
final class Responsiveness {
  private static final long LATEST_MOMENT_NANOS = 50_000_000;
  private static final long POLL_NANOS = 100_000;

  private final SplittableRandom moments = new SplittableRandom(1);
  private final DeviceTableau tableau;
  private Disposable loop = Disposables.disposed();

  private Responsiveness(DeviceTableau tableau) {
    this.tableau = tableau;
  }

  /** A small {@code read}, or a {@code cancel}, at a random moment of a canonicalization. */
  static Workload besideLoop(Device device, Tableau state, String action) {
    Responsiveness busy = new Responsiveness(await(Stabilizers.on(device).upload(state)));
    DeviceBuffer<int[]> small = await(device.allocate(INT, 16));
    Mono<Void> cancel = Mono.fromRunnable(busy::cancelLoop);
    return Workload.of(action.equals("cancel") ? cancel : small.read())
        .between(Mono.fromRunnable(() -> busy.startLoop(state)), cancel)
        .releasedBy(Mono.when(small.close(), busy.tableau.close()));
  }

  /** The processor time that the library's threads take while nothing is asked of them. */
  static Workload idle(Device device, Duration duration) {
    try (Workload work = Launches.named(device, "one")) {
      work.millis();
    }
    // Threads spin for a moment before they park.
    Mono.delay(duration.dividedBy(10)).block();
    Map<Long, Long> before = cpuNanosByThread();
    Mono.delay(duration).block();
    long used =
        cpuNanosByThread().entrySet().stream()
            .mapToLong(thread -> thread.getValue() - before.getOrDefault(thread.getKey(), 0L))
            .sum();
    return Workload.of(Mono.empty()).with(Catalog.CPU_NANOS, used);
  }

  private void startLoop(Tableau state) {
    tableau.overwrite(state).block();
    CompletableFuture<Boolean> running = new CompletableFuture<>();
    loop =
        tableau
            .canonicalizeWithProgress()
            .subscribe(
                progress -> running.complete(true),
                running::completeExceptionally,
                () -> running.complete(true));
    running.join();
    LockSupport.parkNanos(moments.nextLong(LATEST_MOMENT_NANOS));
  }

  /** Returns when the device has drained and the tableau is whole again. */
  private void cancelLoop() {
    loop.dispose();
    while (tableau.device().statistics().queueDepth() > 0) {
      LockSupport.parkNanos(POLL_NANOS);
    }
  }

  private static Map<Long, Long> cpuNanosByThread() {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    return Arrays.stream(threads.dumpAllThreads(false, false, 0))
        .filter(thread -> thread.getThreadName().startsWith("kernelflux-"))
        .map(ThreadInfo::getThreadId)
        .collect(Collectors.toMap(id -> id, threads::getThreadCpuTime));
  }
}
