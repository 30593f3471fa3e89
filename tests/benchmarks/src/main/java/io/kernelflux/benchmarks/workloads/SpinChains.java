package io.kernelflux.benchmarks.workloads;

import static io.kernelflux.cli.workloads.Workload.await;

import io.kernelflux.Device;
import io.kernelflux.cli.workloads.Workload;
import io.kernelflux.examples.Dmrg;
import io.kernelflux.tensor.SpinOperators;
import io.kernelflux.tensor.SymmetricTensor;
import io.kernelflux.tensor.Symmetry;
import io.kernelflux.tensor.Truncation;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Timed;

/** The example's DMRG on Heisenberg chains. A run is too long to repeat, so it gives only facts. */
public final class SpinChains {
  /** The last sweep's energy, in units of {@link #ENERGY_UNIT}. */
  public static final String ENERGY = "energy";

  public static final double ENERGY_UNIT = 1e-12;
  public static final String TOTAL_MILLIS = "totalMillis";
  public static final String SWEEP_MILLIS = "sweepMillis";

  /** How often the threads were looked at during the last sweep. */
  public static final String SAMPLES = "samples";

  /** How many of those found one in a product or a factorization. */
  public static final String DENSE_SAMPLES = "denseSamples";

  private static final String DENSE_ALGEBRA = "io.kernelflux.tensor.internal.dense.";
  private static final Duration BETWEEN_SAMPLES = Duration.ofMillis(20);
  private static final int TOP_FRAMES = 12;

  /** What the bond dimension is divided by, in each sweep. */
  private static final List<Integer> PARTS = List.of(16, 8, 4, 2, 1, 1);

  private SpinChains() {}

  /** Doubles the bond dimension from a sixteenth of the last, and then sweeps once more. */
  static Workload dmrg(Device device, String symmetry, double spin, int sites, int bondDimension) {
    SymmetricTensor h = SpinOperators.of(Symmetry.parse(symmetry), spin).exchange();
    Flux<Truncation> schedule =
        Flux.fromIterable(PARTS).map(part -> Truncation.keeping(Math.max(8, bondDimension / part)));
    Flux<Timed<Dmrg.Sweep>> sweeps = Dmrg.sweeps(device, h, sites, schedule).timed().cache();
    Mono<List<Boolean>> duringTheLast =
        Flux.interval(BETWEEN_SAMPLES)
            .map(tick -> isInDenseAlgebra())
            .delaySubscription(sweeps.elementAt(PARTS.size() - 2))
            .takeUntilOther(sweeps.then())
            .collectList();
    List<Boolean> samples = await(duringTheLast);
    Timed<Dmrg.Sweep> last = await(sweeps.last());
    return Workload.of(Mono.empty())
        .with(ENERGY, Math.round(last.get().energy() / ENERGY_UNIT))
        .with(TOTAL_MILLIS, last.elapsedSinceSubscription().toMillis())
        .with(SWEEP_MILLIS, last.elapsed().toMillis())
        .with(SAMPLES, samples.size())
        .with(DENSE_SAMPLES, Collections.frequency(samples, true));
  }

  /** Products too small for BLAS run in a kernel, and do not count. */
  private static boolean isInDenseAlgebra() {
    return Stream.of(ManagementFactory.getThreadMXBean().dumpAllThreads(false, false, TOP_FRAMES))
        .flatMap(thread -> Stream.of(thread.getStackTrace()))
        .anyMatch(frame -> frame.getClassName().startsWith(DENSE_ALGEBRA));
  }
}
