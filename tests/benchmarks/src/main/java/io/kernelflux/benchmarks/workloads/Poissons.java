package io.kernelflux.benchmarks.workloads;

import static io.kernelflux.cli.workloads.Workload.await;

import io.kernelflux.Device;
import io.kernelflux.cli.workloads.Workload;
import io.kernelflux.dec.Dec;
import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.Equation;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.Mesh;
import io.kernelflux.dec.Region;
import io.kernelflux.dec.Solution;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import reactor.core.publisher.Mono;

/**
 * From nothing to the solution of -laplacian(u) = 1 in the unit square or cube, with u = 0 on the
 * boundary, to a relative residual of 1e-8.
 */
public final class Poissons {
  public static final String ITERATIONS = "iterations";

  /** The largest value of the solution, in millionths, by which the peer's is compared. */
  public static final String PEAK = "peakMillionths";

  /** The heap that is in use during the iterations, the mesh included. */
  public static final String HEAP_BYTES = "heapBytes";

  private Poissons() {}

  /** Makes one call at once, for its facts. */
  static Workload solve(Device device, int dimension, int side) {
    MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
    LongSupplier liveBytes =
        () -> {
          System.gc();
          return memory.getHeapMemoryUsage().getUsed();
        };
    // An earlier mesh's plans, and then their tables, go only at a solve that follows a collection.
    for (int round = 0; round < 3; round++) {
      System.gc();
      solution(device, dimension, 2, progress -> {}).block();
    }
    long before = liveBytes.getAsLong();
    AtomicLong during = new AtomicLong();
    Solution solution =
        await(
            solution(
                device,
                dimension,
                side,
                progress ->
                    during.updateAndGet(
                        known -> known > 0 ? known : liveBytes.getAsLong() - before)));
    return Workload.of(solution(device, dimension, side, progress -> {}))
        .with(Workload.SIZE, solution.field().length())
        .with(ITERATIONS, solution.iterations())
        .with(PEAK, Math.round(1e6 * Arrays.stream(solution.field().values()).max().orElseThrow()))
        .with(HEAP_BYTES, during.get());
  }

  private static Mono<Solution> solution(
      Device device, int dimension, int side, Consumer<Solution.Progress> observer) {
    Dec dec = Dec.on(device, DecOptions.defaults().withSolverTolerance(1e-8));
    return Mono.fromSupplier(
            () -> dimension == 2 ? Mesh.grid(side, side) : Mesh.box(side, side, side))
        .map(
            mesh ->
                Equation.of(mesh, "u", FieldType.PRIMAL0, "-laplacian(u) = 1")
                    .withFixed(Region.boundary(mesh)))
        .flatMap(equation -> dec.solve(equation, Map.of(), observer));
  }
}
