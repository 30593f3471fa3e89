package io.kernelflux.examples;

import static io.kernelflux.ElementType.INT;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.Devices;
import io.kernelflux.Job;
import io.kernelflux.Kernel;
import io.kernelflux.Loop;
import io.kernelflux.LoopStrategy;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import reactor.core.publisher.Mono;

/** Breadth-first search, one level in each iteration of a loop that the device itself stops. */
public final class BreadthFirstSearch {
  public static final int UNREACHABLE = -1;

  private static final Kernel EXPAND =
      Kernel.resource(BreadthFirstSearch.class, "search-expand.kernel");
  private static final Kernel SETTLE =
      Kernel.resource(BreadthFirstSearch.class, "search-settle.kernel");

  private final int[] offsets;
  private final int[] targets;

  /**
   * Takes a directed graph in compressed sparse rows: the edges of vertex {@code v} lead to the
   * {@code targets} from {@code offsets[v]} up to {@code offsets[v + 1]}.
   */
  public BreadthFirstSearch(int[] offsets, int[] targets) {
    this.offsets = offsets;
    this.targets = targets;
  }

  /** Emits the fewest edges from the source to each vertex, or {@link #UNREACHABLE}. */
  public Mono<int[]> distancesFrom(int source, Device device, LoopStrategy strategy) {
    return device.using(scope -> scope.submit(job -> plan(job, source, strategy)));
  }

  private Supplier<int[]> plan(Job job, int source, LoopStrategy strategy) {
    int vertices = offsets.length - 1;
    DeviceBuffer<int[]> rows = job.upload(INT, offsets);
    DeviceBuffer<int[]> edges = job.upload(INT, targets);
    DeviceBuffer<int[]> marks = job.allocate(INT, vertices);
    DeviceBuffer<int[]> deepest = job.allocate(INT, 1);
    DeviceBuffer<int[]> distances = job.scratch(INT, vertices);
    job.fill(distances, 0, vertices, UNREACHABLE);
    job.fill(distances, source, 1, 0);
    job.loop(
        Loop.upTo(
                vertices,
                EXPAND.over(vertices).with(rows, edges, distances, marks, deepest),
                SETTLE.over(vertices).with(marks, deepest, distances))
            .withStrategy(strategy));
    return job.read(distances, 0, vertices);
  }

  /** Finds how many steps of "add one" and "double", modulo a million, reach each number. */
  public static void main(String[] args) {
    int n = 1_000_000;
    int[] offsets = IntStream.rangeClosed(0, n).map(v -> 2 * v).toArray();
    int[] targets =
        IntStream.range(0, n).flatMap(v -> IntStream.of((v + 1) % n, 2 * v % n)).toArray();
    BreadthFirstSearch search = new BreadthFirstSearch(offsets, targets);
    Mono.usingWhen(
            Devices.open(args.length > 0 ? args[0] : "auto"),
            device -> search.distancesFrom(0, device, LoopStrategy.AUTO),
            Device::close)
        .map(distances -> Arrays.stream(distances).max().orElseThrow())
        .doOnNext(
            steps -> System.out.printf("The farthest of %d vertices is %d edges away.%n", n, steps))
        .block();
  }
}
