package io.kernelflux.dec.internal.run;

import io.kernelflux.Device;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.DeviceScope;
import io.kernelflux.Job;
import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.Mode;
import io.kernelflux.dec.SolverException;
import io.kernelflux.dec.internal.linear.Pencil;
import io.kernelflux.dec.internal.linear.SymmetricEigen;
import io.kernelflux.internal.host.Heap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Finds the modes of a {@link Pencil} nearest to its centre, by block Lanczos with thick restarts
 * on T = (A - shift M)^-1 M. A mode of eigenvalue a has the <em>gain</em> 1 / (a - shift) under T,
 * so those near the shift stand out. The block has more vectors than modes are wanted, so no copy
 * of a repeated eigenvalue is missed.
 *
 * <p>A large null space would stand out most. Each new vector is therefore purified by a second
 * solve, which removes the null space whatever the mesh's topology is.
 */
public final class ModeSearch {
  /** A mode's residual under T, relative to its gain, unless the options have a tolerance. */
  private static final double TOLERANCE = 1e-6;

  /** The tolerance of a solve, relative to that. */
  private static final double SOLVE_TOLERANCE = 1e-4;

  /** After so many steps, a search whose shift has proved too far out starts again, once. */
  private static final int TRIAL_STEPS = 8;

  private static final int MOST_STEPS = 300;

  // How many blocks the basis holds at most, and how many a restart keeps.
  private static final int BLOCKS = 5;
  private static final int KEPT_BLOCKS = 2;

  /** What is asked for. */
  public record Request(
      Pencil pencil, int count, DecOptions options, Consumer<? super Mode.Progress> observer) {
    /** A few more vectors than modes watch for an eigenvalue that would displace the last. */
    int block() {
      return Math.min(count + 2 + count / 8, pencil.freedoms());
    }

    /**
     * How far the shift is from the centre, which may be singular, if the modes spread so far. The
     * nearer it is to a large null space, the longer each solve takes.
     */
    double distance(double spread) {
      return (pencil.hasLargeNullSpace() ? 0.1 : 0.01) * spread;
    }

    double tolerance() {
      return options.solverTolerance().orElse(TOLERANCE);
    }

    double solveTolerance() {
      return SOLVE_TOLERANCE * Math.min(tolerance(), 1e-4);
    }
  }

  /** An eigenvalue of the expression, and its field's values. */
  @SuppressWarnings("ArrayRecordComponent") // Nothing compares these.
  public record Found(double eigenvalue, double[] values) {}

  /** The modes, or else none and a better distance for the shift. */
  private record Outcome(List<Found> modes, double distance) {}

  /** The best that the basis has for a mode: a combination of its vectors. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Estimate(double gain, double[] combination) {}

  private final Request request;
  private final Pencil pencil;
  private final DeviceScope scope;
  private final Basis basis;
  private final double shift;
  private final int block;

  /** T in the basis: row i has its first i + 1 entries. */
  private final List<double[]> projection = new ArrayList<>();

  /** By rising magnitude of their eigenvalues. */
  private List<Estimate> estimates = List.of();

  /** Of the wanted modes, each over what it may be. */
  private final double[] residuals;

  private int steps;
  private int solves;
  private boolean settled;

  private ModeSearch(Request request, DeviceScope scope, Basis basis, double shift) {
    this.request = request;
    this.pencil = request.pencil();
    this.scope = scope;
    this.basis = basis;
    this.shift = shift;
    this.block = request.block();
    this.residuals = new double[request.count()];
    Arrays.fill(residuals, Double.POSITIVE_INFINITY);
  }

  /** Emits the modes, by rising magnitude of their eigenvalues. */
  public static Mono<List<Found>> run(Device device, Request request) {
    requireModes(
        request.count(), request.pencil().freedoms(), "one for each value that is not fixed");
    double distance = request.distance(request.pencil().spread(request.count()));
    return attempt(device, request, distance, TRIAL_STEPS);
  }

  /** Searches with the shift at some distance, and after some steps judges whether that will do. */
  private static Mono<List<Found>> attempt(
      Device device, Request request, double distance, int trialSteps) {
    return using(
            device,
            request,
            distance,
            search ->
                search
                    .iterate(trialSteps)
                    .then(Mono.defer(() -> search.finishUnlessTooFar(distance))))
        .flatMap(
            outcome ->
                outcome.modes().isEmpty()
                    ? attempt(device, request, outcome.distance(), MOST_STEPS)
                    : Mono.just(outcome.modes()));
  }

  private static Mono<Outcome> using(
      Device device, Request request, double distance, Function<ModeSearch, Mono<Outcome>> body) {
    Pencil pencil = request.pencil();
    double shift = pencil.shift(distance);
    int capacity = Math.min(BLOCKS * request.block(), pencil.freedoms());
    if ((long) capacity * pencil.mass().rows() > Heap.MAX_ARRAY_LENGTH) {
      throw new DeviceMemoryException(
          "The search for %d modes needs %d vectors of %d values, which is beyond 32-bit indices. Ask for fewer."
              .formatted(request.count(), capacity, pencil.mass().rows()));
    }
    DecOptions options = request.options().withSolverTolerance(request.solveTolerance());
    return Assembler.onWorker(() -> pencil.less(shift))
        .flatMap(
            shifted ->
                device.using(
                    Basis.bytes(shifted.system(), capacity, KEPT_BLOCKS * request.block()),
                    scope ->
                        scope
                            .<ModeSearch>submit(
                                job -> {
                                  Basis basis =
                                      new Basis(job, shifted, pencil.mass(), capacity, options);
                                  return () -> new ModeSearch(request, scope, basis, shift);
                                })
                            .flatMap(
                                search ->
                                    search.start().then(Mono.defer(() -> body.apply(search))))));
  }

  private Mono<Void> start() {
    SplittableRandom random = new SplittableRandom(1);
    Mono<Boolean> oneMore =
        measured(job -> basis.propose(job, pencil.random(random))).flatMap(this::extend);
    return oneMore
        .repeat(block - 1)
        .takeWhile(added -> added)
        .then(
            Mono.fromRunnable(
                () -> requireModes(request.count(), basis.size(), "beside its null space")));
  }

  private Mono<Void> iterate(int lastStep) {
    return Assembler.onWorker(this::estimate)
        .flatMap(
            found -> {
              estimates = found;
              steps++;
              return restartIfFull().then(Mono.defer(this::improve));
            })
        .repeat(() -> !settled && steps < lastStep)
        .then();
  }

  private Mono<Outcome> finishUnlessTooFar(double distance) {
    double better = Math.max(request.distance(reach()), 1e-5 * distance);
    return settled || steps == MOST_STEPS || 10 * better > distance
        ? finish().map(modes -> new Outcome(modes, distance))
        : Mono.just(new Outcome(List.of(), better));
  }

  private Mono<List<Found>> finish() {
    return (settled || steps == MOST_STEPS ? Mono.<Void>empty() : iterate(MOST_STEPS))
        .thenMany(Flux.defer(() -> settled ? Flux.fromIterable(estimates) : Flux.error(failure())))
        .take(request.count())
        .concatMap(
            estimate ->
                scope.<Found>submit(
                    job -> {
                      Supplier<double[]> vector = basis.read(job, estimate.combination());
                      return () ->
                          new Found(eigenvalue(estimate.gain()), pencil.values(vector.get()));
                    }))
        .collectList();
  }

  /** The step of Rayleigh and Ritz. */
  private List<Estimate> estimate() {
    int size = projection.size();
    double[][] matrix = new double[size][size];
    for (int i = 0; i < size; i++) {
      for (int j = 0; j <= i; j++) {
        matrix[i][j] = projection.get(i)[j];
        matrix[j][i] = matrix[i][j];
      }
    }
    SymmetricEigen eigen = new SymmetricEigen(matrix);
    return IntStream.range(0, size)
        .mapToObj(i -> new Estimate(eigen.value(i), eigen.vector(i)))
        .sorted(Comparator.comparingDouble(each -> Math.abs(eigenvalue(each.gain()))))
        .toList();
  }

  /** Keeps the best estimates, in which T is diagonal, unless another block has room. */
  private Mono<Void> restartIfFull() {
    if (basis.size() + block <= BLOCKS * block || BLOCKS * block >= pencil.freedoms()) {
      return Mono.empty();
    }
    List<Estimate> best = estimates.subList(0, KEPT_BLOCKS * block);
    projection.clear();
    estimates = new ArrayList<>();
    for (int i = 0; i < best.size(); i++) {
      double[] unit = new double[i + 1];
      unit[i] = 1;
      double gain = best.get(i).gain();
      estimates.add(new Estimate(gain, unit));
      projection.add(Arrays.stream(unit).map(entry -> gain * entry).toArray());
    }
    return scope.execute(job -> basis.keep(job, best.stream().map(Estimate::combination).toList()));
  }

  /** Extends the basis by the residual of each estimate that is not good enough. */
  private Mono<Void> improve() {
    settled = true;
    return Flux.range(0, Math.min(block, estimates.size()))
        .concatMap(
            index -> {
              Estimate estimate = estimates.get(index);
              return measured(
                      job -> basis.proposeResidual(job, estimate.combination(), estimate.gain()))
                  .filter(residual -> !isGood(index, residual))
                  .doOnNext(residual -> settled = false)
                  .flatMap(this::extend);
            },
            0)
        .then(Mono.fromRunnable(this::report));
  }

  private boolean isGood(int index, double residual) {
    double gain = Math.abs(estimates.get(index).gain());
    // A solve's error grows by the largest gain, in whichever direction it lies.
    double largest =
        estimates.stream().mapToDouble(each -> Math.abs(each.gain())).max().orElseThrow();
    largest = Math.max(largest, pencil.hasLargeNullSpace() ? 1 / Math.abs(shift) : 0);
    double allowed = request.tolerance() * gain + 10 * request.solveTolerance() * largest;
    if (index < request.count()) {
      residuals[index] = residual / allowed;
      return residual <= allowed;
    }
    double mostGain = Math.copySign(gain + residual, estimates.get(index).gain());
    double last = eigenvalue(estimates.get(request.count() - 1).gain());
    return residual <= allowed || Math.abs(eigenvalue(mostGain)) >= Math.abs(last);
  }

  /**
   * Adds what is new in the candidate, which has this length, and emits whether there was any. If
   * little is left of it, that is mostly rounding, and must pass a second time.
   */
  private Mono<Boolean> extend(double length) {
    if (basis.size() == pencil.freedoms()) {
      return Mono.just(false);
    }
    return cleaned(length)
        .flatMap(left -> left > 1e-3 || left == 0 ? Mono.just(left) : cleaned(left))
        .flatMap(left -> left > 1e-6 ? admitted(left).thenReturn(true) : Mono.just(false));
  }

  private Mono<Double> cleaned(double length) {
    return measured(
        job -> {
          basis.scale(job, 1 / length);
          if (pencil.hasLargeNullSpace()) {
            basis.purify(job, shift);
            solves++;
          }
          basis.orthogonalize(job);
        });
  }

  private Mono<double[]> admitted(double length) {
    return scope
        .<double[]>submit(
            job -> {
              job.name("modes");
              basis.scale(job, 1 / length);
              return basis.admit(job);
            })
        .doOnNext(
            row -> {
              projection.add(row);
              solves++;
              report();
            });
  }

  /** Runs some steps, and emits the length of the candidate that they leave. */
  private Mono<Double> measured(Consumer<Job> work) {
    return scope.submit(
        job -> {
          job.name("modes");
          work.accept(job);
          return basis.measure(job)::getAsDouble;
        });
  }

  private double eigenvalue(double gain) {
    return pencil.offset() + (shift + 1 / gain);
  }

  /** How far from the centre the block's eigenvalues are at most. */
  private double reach() {
    double gain = estimates.get(Math.min(block, estimates.size()) - 1).gain();
    return Math.abs(shift + 1 / gain - pencil.centre());
  }

  private void report() {
    double digits = -Math.log(request.tolerance());
    double fraction =
        Arrays.stream(residuals)
            .map(each -> Math.max(0, Math.min(1 - Math.log(each) / digits, 1)))
            .average()
            .orElseThrow();
    request.observer().accept(new Mode.Progress(solves, converged(), fraction));
  }

  private int converged() {
    return (int) Arrays.stream(residuals).filter(each -> each <= 1).count();
  }

  private SolverException failure() {
    return new SolverException(
        ("The search for modes did not converge: after %d steps, %d of %d are within the tolerance."
                + " Allow a larger tolerance, or if many eigenvalues are nearly equal, ask for more.")
            .formatted(steps, converged(), request.count()));
  }

  private static void requireModes(int wanted, int present, String which) {
    if (wanted > present) {
      throw new IllegalArgumentException(
          "%d modes were asked for, but on this mesh the expression has %d, %s."
              .formatted(wanted, present, which));
    }
  }
}
