package io.kernelflux.examples;

import static io.kernelflux.ElementType.DOUBLE;
import static io.kernelflux.ElementType.INT;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.Devices;
import io.kernelflux.Job;
import io.kernelflux.Kernel;
import io.kernelflux.Loop;
import io.kernelflux.LoopStrategy;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;

/** Solves A x = b by Jacobi iteration, in a loop that the device stops at a tolerance. */
public final class Jacobi {
  static final int MAX_SWEEPS = 1000;

  private static final Kernel SWEEP = Kernel.resource(Jacobi.class, "jacobi-sweep.kernel");
  private static final Kernel ADVANCE = Kernel.resource(Jacobi.class, "jacobi-advance.kernel");

  /** If it has converged, no element of b - A x is larger than the tolerance. */
  public record Solution(List<Double> x, int sweeps, boolean converged) {}

  private final double[] columns;
  private final double[] rightSide;

  /** Takes A, column after column, and b. A dominant diagonal makes convergence certain. */
  public Jacobi(double[] columns, double[] rightSide) {
    this.columns = columns;
    this.rightSide = rightSide;
  }

  public Mono<Solution> solve(double tolerance, Device device, LoopStrategy strategy) {
    return device.using(scope -> scope.submit(job -> plan(job, tolerance, strategy)));
  }

  private Supplier<Solution> plan(Job job, double tolerance, LoopStrategy strategy) {
    int n = rightSide.length;
    DeviceBuffer<double[]> a = job.upload(DOUBLE, columns);
    DeviceBuffer<double[]> b = job.upload(DOUBLE, rightSide);
    DeviceBuffer<double[]> x = job.allocate(DOUBLE, n);
    DeviceBuffer<double[]> next = job.scratch(DOUBLE, n);
    DeviceBuffer<int[]> misses = job.allocate(INT, 1);
    Supplier<Integer> sweeps =
        job.loop(
            Loop.upTo(
                    MAX_SWEEPS,
                    SWEEP.over(n).with(n, tolerance, a, b, x, next, misses),
                    ADVANCE.over(n).with(misses, next, x))
                .withStrategy(strategy));
    Supplier<double[]> values = job.read(x, 0, n);
    Supplier<int[]> missed = job.read(misses, 0, 1);
    return () ->
        new Solution(
            Arrays.stream(values.get()).boxed().toList(),
            sweeps.get(),
            missed.get()[0] < sweeps.get());
  }

  /** Solves a system whose unknowns each pull on the others, less with distance. */
  public static void main(String[] args) {
    int n = 1000;
    double[] a = new double[n * n];
    Arrays.setAll(a, k -> k / n == k % n ? 4 : -1 / Math.pow(k / n - k % n, 2));
    double[] b = new double[n];
    Arrays.fill(b, 1);
    Mono.usingWhen(
            Devices.open(args.length > 0 ? args[0] : "auto"),
            device -> new Jacobi(a, b).solve(1e-10, device, LoopStrategy.AUTO),
            Device::close)
        .doOnNext(Jacobi::print)
        .block();
  }

  private static void print(Solution solution) {
    System.out.printf(
        "%s after %d sweeps, with x[0] = %.9f.%n",
        solution.converged() ? "Converged" : "Gave up", solution.sweeps(), solution.x().get(0));
  }
}
