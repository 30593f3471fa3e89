package io.kernelflux.dec.internal.run;

import static io.kernelflux.ElementType.DOUBLE;
import static io.kernelflux.ElementType.INT;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Job;
import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.Precision;
import io.kernelflux.dec.internal.compile.Status;
import io.kernelflux.dec.internal.compile.Target;
import io.kernelflux.dec.internal.linear.LinearSystem;
import io.kernelflux.dec.internal.linear.Pencil;
import io.kernelflux.dec.internal.linear.SparseTable;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;

/**
 * Vectors on a device that are orthonormal under a mass matrix M, each with its image under T = (A
 * - shift M)^-1 M, and one <em>candidate</em> to join them. Its methods add steps to a job, and the
 * next job must wait for that one's result.
 */
final class Basis {
  /** A dot product is summed in at most so many parts. */
  private static final int MOST_PARTS = 2048;

  private static final int SHORTEST_PART = 128;

  private final Pencil.Shifted shifted;
  private final SparseTable mass;
  private final DecOptions options;
  private final Kernels kernels;
  private final Product product;
  private final int n;
  private final int span;
  private final int parts;
  private final DeviceBuffer<double[]> vectors;
  private final DeviceBuffer<double[]> images;
  private final DeviceBuffer<double[]> candidate;
  private final DeviceBuffer<double[]> spare;
  private final DeviceBuffer<double[]> weights;
  private final DeviceBuffer<double[]> sums;
  private final DeviceBuffer<double[]> ones;
  private int size;

  Basis(Job job, Pencil.Shifted shifted, SparseTable mass, int capacity, DecOptions options) {
    this.shifted = shifted;
    this.mass = mass;
    this.options = options;
    kernels = new Kernels(Target.of(job.device().info(), Precision.DOUBLE));
    product = new Product(kernels, job.allocate(DOUBLE, Scalars.values().length));
    n = mass.rows();
    span = Math.max(SHORTEST_PART, (n - 1) / MOST_PARTS + 1);
    parts = ((n - 1) / (kernels.stride() * span) + 1) * kernels.stride();
    vectors = job.allocateUninitialized(DOUBLE, (long) capacity * n);
    images = job.allocateUninitialized(DOUBLE, (long) capacity * n);
    candidate = job.allocate(DOUBLE, n);
    spare = job.allocate(DOUBLE, n);
    weights = job.allocate(DOUBLE, capacity);
    sums = job.allocate(DOUBLE, (long) capacity * parts);
    ones = job.upload(DOUBLE, DoubleStream.generate(() -> 1).limit(parts).toArray());
  }

  /** About how many bytes it takes at most, with the scratch of a solve or of {@link #keep}. */
  static long bytes(LinearSystem system, int capacity, int kept) {
    long values = (2L * capacity + kept + 2) * system.rows() + (capacity + 1L) * (MOST_PARTS + 33);
    return Double.BYTES * values + Solver.bytes(system);
  }

  int size() {
    return size;
  }

  /** Makes these values the candidate. */
  void propose(Job job, double[] values) {
    job.writeWithoutCopy(candidate, 0, values);
  }

  /** Makes T x - value x the candidate, where x combines the first vectors. */
  void proposeResidual(Job job, double[] combination, double value) {
    job.write(weights, 0, combination);
    combine(job, 0, 1, images, combination.length);
    combine(job, 1, -value, vectors, combination.length);
  }

  /** Returns the candidate's length. */
  DoubleSupplier measure(Job job) {
    job.launch(product.plain(mass, candidate, spare));
    overlaps(job, candidate, 1);
    Supplier<double[]> square = job.read(weights, 0, 1);
    return () -> Math.sqrt(Math.abs(square.get()[0]));
  }

  void scale(Job job, double factor) {
    combine(job, factor, 0, vectors, 0);
  }

  /** Takes from the candidate x all that lies in the null space of A, as x + shift T x does. */
  void purify(Job job, double shift) {
    invert(job);
    job.launch(
        kernels.each("combine", n).with(n, 1, 1.0, shift * shifted.sign(), spare, ones, candidate));
  }

  /**
   * Takes from the candidate all that the vectors span. The second pass mends the first's rounding.
   */
  void orthogonalize(Job job) {
    for (int pass = 0; pass < 2 && size > 0; pass++) {
      job.launch(product.plain(mass, candidate, spare));
      overlaps(job, vectors, size);
      combine(job, 1, -1, vectors, size);
    }
  }

  /** Adds the candidate, and returns the inner product of its image with each vector. */
  Supplier<double[]> admit(Job job) {
    job.copy(candidate, 0, vectors, (long) size * n, n);
    invert(job);
    job.launch(
        kernels
            .each("combine", n)
            .with(n, 1, 0.0, (double) shifted.sign(), spare, ones, candidate));
    job.copy(candidate, 0, images, (long) size * n, n);
    job.launch(product.plain(mass, candidate, spare));
    overlaps(job, vectors, ++size);
    return job.read(weights, 0, size);
  }

  /** Replaces the vectors by some orthonormal combinations of them. */
  void keep(Job job, List<double[]> combinations) {
    DeviceBuffer<double[]> kept = job.scratchUninitialized(DOUBLE, (long) combinations.size() * n);
    for (DeviceBuffer<double[]> columns : List.of(vectors, images)) {
      for (int j = 0; j < combinations.size(); j++) {
        job.write(weights, 0, combinations.get(j));
        combine(job, 0, 1, columns, size);
        job.copy(candidate, 0, kept, (long) j * n, n);
      }
      job.copy(kept, 0, columns, 0, kept.length());
    }
    size = combinations.size();
  }

  /** Returns a combination of the first vectors. */
  Supplier<double[]> read(Job job, double[] combination) {
    job.write(weights, 0, combination);
    combine(job, 0, 1, vectors, combination.length);
    return job.read(candidate, 0, n);
  }

  /** Leaves T times the candidate, times the system's sign, in the spare vector. */
  private void invert(Job job) {
    int[] clean = Status.clean(0);
    DeviceBuffer<int[]> status = job.scratch(INT, clean.length);
    job.write(status, 0, clean);
    Solver solver =
        new Solver(
            shifted.system(), kernels.target(), new Memory(job, DOUBLE, false), options, status);
    job.launch(product.plain(mass, candidate, spare));
    job.loop(solver.loop(List.of(spare), List.of(spare)));
    Supplier<int[]> outcome = job.read(status, 0, clean.length);
    job.check(
        () ->
            SolveFailures.requireNone(
                outcome.get(), Status.NEVER, clock -> " in the search for modes"));
  }

  /** Sets the weights to the dot products of the spare vector with some columns. */
  private void overlaps(Job job, DeviceBuffer<double[]> columns, int count) {
    job.launch(
        kernels.get("overlaps").over(parts, count).with(n, span, count, columns, spare, sums));
    job.launch(kernels.each("combine", count).with(count, parts, 0.0, 1.0, sums, ones, weights));
  }

  private void combine(
      Job job, double keep, double factor, DeviceBuffer<double[]> columns, int count) {
    job.launch(
        kernels.each("combine", n).with(n, count, keep, factor, columns, weights, candidate));
  }
}
