package io.kernelflux.tensor.internal.factor;

import static java.util.Objects.requireNonNull;

import io.kernelflux.tensor.Complex;
import io.kernelflux.tensor.ScalarType;
import io.kernelflux.tensor.Truncation;
import io.kernelflux.tensor.internal.dense.BlockException;
import io.kernelflux.tensor.internal.dense.DenseMatrix;
import io.kernelflux.tensor.internal.dense.DeviceLapack;
import io.kernelflux.tensor.internal.dense.Lapack;
import io.kernelflux.tensor.internal.dense.Lapack.Factors;
import io.kernelflux.tensor.internal.dense.MatrixFunctions;
import io.kernelflux.tensor.internal.dense.OpenBlas;
import io.kernelflux.tensor.internal.layout.Leg;
import io.kernelflux.tensor.internal.layout.Legs;
import io.kernelflux.tensor.internal.plan.Matching;
import io.kernelflux.tensor.internal.symmetry.Sector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Each factorization of one tensor, as {@code BlockMatrix} describes it. The methods and their
 * subscribers block, and {@link OpenBlas} must have loaded.
 */
public final class Factorizer {
  /** The tensors that came out, in the order of their record, and the norm of what was dropped. */
  public record Result(List<Matrices> tensors, double error) {
    Result(Matrices... tensors) {
      this(List.of(tensors), 0);
    }

    /** That of the adjoint tensor. */
    public Result adjoint() {
      List<Matrices> adjoints = new ArrayList<>();
      tensors.forEach(tensor -> adjoints.add(0, tensor.adjoint()));
      return new Result(adjoints, error);
    }
  }

  private final Matrices tensor;
  private final BlockWorkers workers;
  private final DeviceLapack device;
  private final List<Leg> codomain;
  private final List<Leg> domain;

  public Factorizer(Matrices tensor, BlockWorkers workers, DeviceLapack device) {
    this.tensor = tensor;
    this.workers = workers;
    this.device = device;
    this.codomain = tensor.legs().codomain();
    this.domain = tensor.legs().domain();
  }

  public Factorizer adjoint() {
    return new Factorizer(tensor.adjoint(), workers, device);
  }

  public Mono<Result> svd(Truncation truncation) {
    return factorize(tensor, matrix -> Lapack.svd(matrix, false), device::svd)
        .map(
            all -> {
              Cut cut = Cut.of(tensor.legs().symmetry(), all, truncation);
              Matrices u = toBond(keep(all, cut, (f, kept) -> f.left.select(kept)));
              Matrices s = values(u, all, cut);
              Matrices vh =
                  between(
                      bondOf(u),
                      domain,
                      keep(
                          all, cut, (f, kept) -> f.right.part(0, kept.length, 0, f.right.columns)));
              return new Result(List.of(u, s, vh), cut.error());
            });
  }

  public Mono<Result> qr() {
    return factorize(tensor, Lapack::qr, device::qr)
        .map(
            all -> {
              Matrices q = toBond(mapValues(all, f -> f.left));
              return new Result(q, between(bondOf(q), domain, mapValues(all, f -> f.right)));
            });
  }

  public Mono<Result> eigh(Truncation truncation) {
    requireEqualSides("Hermitian eigenvalues");
    double noise = noise();
    return eachBlock(
            matrix -> {
              DenseMatrix excess = matrix.plus(-1, matrix.adjoint());
              if (excess.largest() > noise) {
                throw new BlockException(
                    "is not Hermitian: it differs from its adjoint by %.3g, where rounding explains %.1e.",
                    excess.largest(), noise);
              }
              return matrix.plus(-0.5, excess);
            })
        .map(hermitian -> new Matrices(tensor.legs(), tensor.type(), hermitian))
        .flatMap(hermitian -> factorize(hermitian, Lapack::eigh, device::eigh))
        .map(
            all -> {
              Cut cut = Cut.of(tensor.legs().symmetry(), all, truncation);
              Matrices v = toBond(keep(all, cut, (f, kept) -> f.left.select(kept)));
              return new Result(List.of(values(v, all, cut), v), cut.error());
            });
  }

  public Mono<Result> polar() {
    requireShapes(matrix -> matrix.rows >= matrix.columns, "no isometry has its shape");
    return eachBlock(
            matrix -> {
              Factors svd = Lapack.svd(matrix, false);
              DenseMatrix vs = svd.right.adjoint().timesColumns(i -> new Complex(svd.values[i], 0));
              return new Factors(svd.left.times(svd.right), vs.times(svd.right));
            })
        .map(
            all ->
                new Result(
                    between(codomain, domain, mapValues(all, f -> f.left)),
                    between(domain, domain, mapValues(all, f -> f.right))));
  }

  public Mono<Result> leftNull() {
    return workers
        .map(tensor, true, (sector, matrix) -> Lapack.svd(matrix, true))
        .map(
            all -> {
              double zero = largestZero(all.values());
              return new Result(toBond(mapValues(all, svd -> beyondRank(svd, zero))));
            });
  }

  public Mono<Result> inverse() {
    requireSquare();
    return eachBlock(
            matrix ->
                Lapack.solve(matrix, DenseMatrix.identity(matrix.rows, false), tensor.epsilon()))
        .map(all -> new Result(between(domain, codomain, all)));
  }

  public Mono<Result> solve(Matrices sides) {
    Legs legs = sides.legs();
    if (!legs.symmetry().equals(tensor.legs().symmetry()) || !legs.codomain().equals(codomain)) {
      throw new IllegalArgumentException(
          "To solve A X = B, both must have one codomain, but A is %s and B is %s."
              .formatted(tensor.legs(), legs));
    }
    Matching.requireSamePrecision("A", tensor.type(), "B", sides.type());
    requireSquare();
    ScalarType type = sides.type().isComplex() ? sides.type() : tensor.type();
    return workers
        .map(
            tensor,
            false,
            (sector, matrix) -> Lapack.solve(matrix, sides.at(sector), tensor.epsilon()))
        .map(all -> new Result(new Matrices(legs(domain, legs.domain()), type, all)));
  }

  public Mono<Result> sqrt() {
    requireEqualSides("a square root");
    double noise = noise();
    return eachBlock(
            matrix ->
                matrix.plus(-1, matrix.adjoint()).largest()
                        <= 16 * tensor.epsilon() * matrix.largest()
                    ? MatrixFunctions.hermitianSqrt(matrix, noise)
                    : MatrixFunctions.sqrt(matrix, noise))
        .map(all -> new Result(between(codomain, domain, all)));
  }

  public Mono<Result> exp(Complex factor, boolean isComplex) {
    requireEqualSides("an exponential");
    if (!Double.isFinite(factor.re()) || !Double.isFinite(factor.im())) {
      throw new IllegalArgumentException(
          "The factor of an exponential must be finite, not " + factor + ".");
    }
    ScalarType type = isComplex ? tensor.type().toComplex() : tensor.type();
    return eachBlock(matrix -> MatrixFunctions.exp(matrix.withComplex(type.isComplex()), factor))
        .map(all -> new Result(new Matrices(tensor.legs(), type, all)));
  }

  private <R> Mono<SortedMap<Sector, R>> eachBlock(Function<DenseMatrix, R> work) {
    return workers.map(tensor, false, (sector, matrix) -> work.apply(matrix));
  }

  /** The device takes the large blocks, one at a time, while the host's threads take the others. */
  private Mono<SortedMap<Sector, Factors>> factorize(
      Matrices all,
      Function<DenseMatrix, Factors> onHost,
      Function<DenseMatrix, Mono<Factors>> onDevice) {
    SortedMap<Sector, DenseMatrix> small = new TreeMap<>(all.bySector());
    List<Sector> large = small.keySet().stream().filter(s -> device.takes(all.at(s))).toList();
    large.forEach(small.keySet()::remove);
    return Flux.fromIterable(large)
        .concatMap(
            sector ->
                onDevice
                    .apply(all.at(sector))
                    .onErrorMap(BlockException.class, e -> e.about(all.blockName(sector))))
        .collectList()
        .zipWith(
            workers.map(
                new Matrices(all.legs(), all.type(), small),
                false,
                (sector, matrix) -> onHost.apply(matrix)),
            (ofLarge, results) -> {
              IntStream.range(0, large.size())
                  .forEach(i -> results.put(large.get(i), ofLarge.get(i)));
              return results;
            });
  }

  /** What the rounding of earlier operations may have added to an element. */
  private double noise() {
    return Math.pow(tensor.epsilon(), 2.0 / 3) * tensor.largest();
  }

  /** The largest singular value that counts as 0, by the rule of NumPy's matrix_rank. */
  private double largestZero(Collection<Factors> svds) {
    double largest = svds.stream().flatMapToDouble(f -> Arrays.stream(f.values)).max().orElse(0);
    int order = svds.stream().mapToInt(f -> Math.max(f.left.rows, f.right.columns)).max().orElse(0);
    return order * tensor.epsilon() * largest;
  }

  private static DenseMatrix beyondRank(Factors svd, double zero) {
    int rank = (int) Arrays.stream(svd.values).filter(value -> value > zero).count();
    return svd.left.part(0, svd.left.rows, rank, svd.left.columns);
  }

  private void requireEqualSides(String result) {
    if (!codomain.equals(domain)) {
      throw new IllegalArgumentException(
          "For %s, the codomain must equal the domain, but the tensor is %s."
              .formatted(result, tensor.legs()));
    }
  }

  private void requireSquare() {
    requireShapes(matrix -> matrix.rows == matrix.columns, "it has no inverse");
  }

  private void requireShapes(Predicate<DenseMatrix> fits, String consequence) {
    tensor
        .bySector()
        .forEach(
            (sector, matrix) -> {
              if (!fits.test(matrix)) {
                throw new IllegalArgumentException(
                    "%s is %d by %d, so %s."
                        .formatted(
                            tensor.blockName(sector), matrix.rows, matrix.columns, consequence));
              }
            });
  }

  /** The map to the codomain from a new leg, which has a state for each column. */
  private Matrices toBond(SortedMap<Sector, DenseMatrix> matrices) {
    SortedMap<Sector, Integer> degeneracies = mapValues(matrices, matrix -> matrix.columns);
    degeneracies.values().removeIf(columns -> columns == 0);
    Leg bond = Leg.of(tensor.legs().symmetry(), degeneracies, false);
    return between(codomain, List.of(bond), matrices);
  }

  private static List<Leg> bondOf(Matrices toBond) {
    return toBond.legs().domain();
  }

  /** The real diagonal tensor of the values that are kept. */
  private Matrices values(Matrices toBond, SortedMap<Sector, Factors> all, Cut cut) {
    return new Matrices(
        legs(bondOf(toBond), bondOf(toBond)),
        tensor.type().isSinglePrecision() ? ScalarType.FLOAT32 : ScalarType.FLOAT64,
        keep(
            all,
            cut,
            (f, kept) ->
                DenseMatrix.diagonal(IntStream.of(kept).mapToDouble(i -> f.values[i]).toArray())));
  }

  private Matrices between(List<Leg> to, List<Leg> from, SortedMap<Sector, DenseMatrix> matrices) {
    return new Matrices(legs(to, from), tensor.type(), matrices);
  }

  private Legs legs(List<Leg> to, List<Leg> from) {
    return new Legs(tensor.legs().symmetry(), to, from);
  }

  private static SortedMap<Sector, DenseMatrix> keep(
      SortedMap<Sector, Factors> all, Cut cut, BiFunction<Factors, int[], DenseMatrix> part) {
    SortedMap<Sector, DenseMatrix> parts = new TreeMap<>();
    cut.kept()
        .forEach(
            (sector, kept) -> parts.put(sector, part.apply(requireNonNull(all.get(sector)), kept)));
    return parts;
  }

  private static <A, B> SortedMap<Sector, B> mapValues(
      SortedMap<Sector, A> map, Function<A, B> function) {
    SortedMap<Sector, B> mapped = new TreeMap<>();
    map.forEach((sector, value) -> mapped.put(sector, function.apply(value)));
    return mapped;
  }
}
