package io.kernelflux.benchmarks.workloads;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.cli.workloads.Workload.await;
import static java.util.Collections.nCopies;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.Kernel;
import io.kernelflux.Launch;
import io.kernelflux.NativeAccess;
import io.kernelflux.Recording;
import io.kernelflux.cli.workloads.Workload;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import reactor.core.publisher.Mono;

/** A tiny launch in each way of chaining it, and through the bare driver on the same queue. */
final class Launches {
  private static final int CHAIN = 200;
  private static final int SIZE = 256;
  private static final Kernel COUNT =
      Kernel.of("KERNEL void count(INOUT(int) x) { x[INDEX] += 1; }");

  private Launches() {}

  static Workload named(Device device, String way) {
    DeviceBuffer<int[]> counters = await(device.allocate(INT, SIZE));
    Launch launch = COUNT.over(SIZE).with(counters);
    Mono<Void> one = device.launch(launch);
    Mono<?> chain =
        switch (way) {
          // Each signal subscribes the next launch, so a step lasts from subscription to signal.
          case "one" -> one.repeat(CHAIN - 1).then();
          case "together" -> Mono.when(nCopies(CHAIN, one));
          case "recorded" -> device.replay(Recording.of(nCopies(CHAIN, launch)));
          case "bare-one" -> bare(counters, 1);
          case "bare-chain" -> bare(counters, CHAIN);
          default -> throw new IllegalArgumentException("There is no launch " + way + ".");
        };
    return Workload.of(chain).inSteps(CHAIN).releasedBy(counters.close());
  }

  private static Mono<Void> bare(DeviceBuffer<int[]> counters, int launchesPerWait) {
    // Keeping the handles breaks the rules, but nothing else runs during a bare call.
    CompletableFuture<IntConsumer> built = new CompletableFuture<>();
    counters
        .device()
        .execute(
            job ->
                job.borrow(
                    List.of(), List.of(counters), lent -> built.complete(launcher(lent, counters))))
        .block();
    IntConsumer launcher = built.join();
    return Mono.fromRunnable(
        () -> {
          for (int done = 0; done < CHAIN; done += launchesPerWait) {
            launcher.accept(launchesPerWait);
          }
        });
  }

  private static IntConsumer launcher(NativeAccess lent, DeviceBuffer<int[]> counters) {
    return counters.device().info().id().startsWith("cuda")
        ? BareCuda.launcher(lent, counters)
        : BareOpenCl.launcher(lent, counters);
  }
}
