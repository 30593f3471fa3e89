package io.kernelflux.dec.internal.linear;

import io.kernelflux.dec.internal.linear.LinearSystem.Krylov;
import io.kernelflux.dec.internal.operators.Space;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The matrix of a {@link WeakForm} on a mesh, before any value is fixed. Immutable.
 *
 * <p>Its first rows and columns are those of the blocks. Where a term has an inverse that does not
 * cancel, Y S^-1 Z, further unknowns y and equations S y = Z x follow, and the term is Y y.
 */
public final class Discretization {
  private final WeakForm form;
  private final Matrices matrices;
  private final int[] offsets;
  private final Likeness likeness = new Likeness();
  private final List<Piece> pieces = new ArrayList<>();
  private final List<Piece> tests = new ArrayList<>();
  private final List<Piece> trials = new ArrayList<>();

  /** The pieces of each inflow. */
  private final List<List<Piece>> inflows = new ArrayList<>();

  private final List<Orientation> orientations = new ArrayList<>();
  private int rows;

  /** 1 or -1 if the matrix is semidefinite, and else 0. */
  private final int definiteness;

  /** The matrix times {@link #sign}. */
  private final SparseMatrix signed;

  /**
   * How a block's equation relates to a balance in which diffusion is div grad.
   *
   * @param sign 1 if its diffusion has that sign, -1 if the other, and 0 if it has none
   * @param scales by which its rows are multiplied, to make k laplacian(u) symmetric
   */
  @SuppressWarnings("ArrayRecordComponent") // Nothing compares these.
  record Orientation(int sign, double @Nullable [] scales) {
    Piece scaled(Piece piece) {
      return scales == null ? piece : piece.scaled(scales);
    }

    double scale(int row) {
      return scales == null ? 1 : scales[row];
    }
  }

  public Discretization(WeakForm form, Matrices matrices) {
    this.form = form;
    this.matrices = matrices;
    this.offsets = new int[form.rows.size() + 1];
    for (int block = 0; block < form.rows.size(); block++) {
      offsets[block + 1] = offsets[block] + matrices.domain().length(space(block));
    }
    rows = size();
    for (int block = 0; block < form.rows.size(); block++) {
      addBlock(block);
    }
    definiteness = rows == size() ? likeness.sign(rows) : 0;
    signed = Piece.sum(pieces, sign(), rows);
    pieces.clear();
  }

  /** How many rows the blocks have. */
  public int size() {
    return offsets[offsets.length - 1];
  }

  /** The test times the operator times the trial. */
  public SparseMatrix matrix() {
    return signed.times(sign());
  }

  /** The test times the trial. */
  public SparseMatrix mass() {
    return test().times(trial());
  }

  /** From the unknowns to the fields' values. */
  public SparseMatrix trial() {
    return Piece.sum(trials, 1, rows);
  }

  public boolean isSymmetric() {
    return definiteness != 0 || signed.isSymmetric();
  }

  /** The system that takes and gives fields' values, which are 0 where the blocks are fixed. */
  public LinearSystem system() {
    boolean[] held = fixed();
    double[] free = Vectors.of(rows, i -> held[i] ? 0 : 1);
    return system(held).between(test().times(sign()), trial().scaled(free));
  }

  /** The system of {@link #signed} without some rows. */
  LinearSystem system(boolean[] held) {
    SparseMatrix matrix = without(held);
    Krylov krylov =
        definiteness != 0
            ? Krylov.CONJUGATE_GRADIENTS
            : matrix.isSymmetric() ? Krylov.MINRES : Krylov.LSQR;
    SparseMatrix like = definiteness != 0 ? matrix : likeness.matrix(rows).without(held);
    return LinearSystem.of(krylov, matrix, withEveryRow(like, held), form.isScalar());
  }

  /** {@link #signed} without some rows. What is left must be finite. */
  SparseMatrix without(boolean[] held) {
    SparseMatrix matrix = signed.without(held);
    if (!Arrays.stream(matrix.magnitudes()).allMatch(Double::isFinite)) {
      throw new IllegalArgumentException("A coefficient of the equation is NaN or infinite.");
    }
    return matrix;
  }

  int definiteness() {
    return definiteness;
  }

  /** The diagonal of a positive matrix that is like this one. */
  double[] stiffnesses() {
    return (definiteness != 0 ? signed : likeness.matrix(rows)).diagonal();
  }

  /** The number that makes a semidefinite matrix positive. */
  int sign() {
    return definiteness < 0 ? -1 : 1;
  }

  SparseMatrix signed() {
    return signed;
  }

  SparseMatrix test() {
    return Piece.sum(tests, 1, rows);
  }

  boolean[] fixed() {
    boolean[] held = new boolean[rows];
    for (int block = 0; block < form.rows.size(); block++) {
      double[] mask = form.rows.get(block).block().fixed();
      for (int i = 0; mask != null && i < mask.length; i++) {
        held[offsets[block] + i] = mask[i] != 0;
      }
    }
    return held;
  }

  Orientation orientation() {
    return orientations.get(0);
  }

  /** An inflow's part of {@link #matrix}. */
  SparseMatrix inflow(int number) {
    return Piece.sum(inflows.get(number), 1, rows);
  }

  /** The volume that each unknown stands for, if they are the values of a function. */
  Optional<double[]> volumes() {
    return form.isScalar()
        ? Optional.of(matrices.product(List.of(form.volumes(space(0))), size()).diagonal())
        : Optional.empty();
  }

  /** A preconditioner would leave an empty row out, and so hide that it cannot be met. */
  private static SparseMatrix withEveryRow(SparseMatrix like, boolean[] held) {
    double[] diagonal = like.diagonal();
    IntPredicate isEmpty = i -> diagonal[i] == 0 && !held[i];
    if (IntStream.range(0, held.length).noneMatch(isEmpty)) {
      return like;
    }
    double usual = Arrays.stream(diagonal).filter(entry -> entry > 0).average().orElse(1);
    return like.plus(
        SparseMatrix.diagonal(Vectors.of(held.length, i -> isEmpty.test(i) ? usual : 0)));
  }

  private void addBlock(int block) {
    WeakForm.Row row = form.rows.get(block);
    int at = offsets[block];
    int length = offsets[block + 1] - at;
    Map<Chain, Piece> terms = new LinkedHashMap<>();
    row.terms().forEach((chain, c) -> terms.put(chain, approximation(at, c, chain)));
    Orientation scaling = new Orientation(0, rowScales(terms));
    double diffusion = 0;
    for (Map.Entry<Chain, Piece> each : terms.entrySet()) {
      Piece term = scaling.scaled(each.getValue());
      int sign = Likeness.signOf(term);
      likeness.add(term, sign);
      if (Likeness.diffuses(term, sign)) {
        diffusion -= term.factor() * Arrays.stream(term.matrix().diagonal()).sum();
      }
      add(each.getKey(), term, scaling::scaled);
    }
    Orientation orientation = new Orientation((int) Math.signum(diffusion), scaling.scales());
    orientations.add(orientation);
    for (int i = 0; i < row.inflows().size(); i++) {
      addInflow(at, row.inflows().get(i), row.block().inflows().get(i).areas(), orientation);
    }
    tests.add(scaling.scaled(new Piece(at, at, 1, matrices.product(row.test(), length))));
    trials.add(new Piece(at, at, 1, matrices.product(row.trial(), length)));
  }

  private void addInflow(
      int at, Map<Chain, Double> terms, double[] areas, Orientation orientation) {
    if (orientation.sign() == 0) {
      throw new IllegalArgumentException(
          "A flux needs diffusion to carry it, but the equation has no term like laplacian(u) or"
              + " codiff(k*d(u)).");
    }
    int first = pieces.size();
    UnaryOperator<Piece> scaling = piece -> orientation.scaled(piece.scaled(areas));
    terms.forEach(
        (chain, c) -> {
          Piece term = scaling.apply(approximation(at, orientation.sign() * c, chain));
          likeness.add(term, Likeness.signOf(term));
          add(chain, term, scaling);
        });
    inflows.add(List.copyOf(pieces.subList(first, pieces.size())));
  }

  /** A term's own matrix if it has no inverse. Otherwise a sparse matrix like it. */
  private Piece approximation(int row, double coefficient, Chain chain) {
    int column = offsets[chain.unknown()];
    int columns = offsets[chain.unknown() + 1] - column;
    List<Link> links = chain.links();
    int total = links.indexOf(new Link.Inverse(Optional.empty()));
    if (total < 0) {
      return new Piece(row, column, coefficient, matrices.product(links, columns));
    }
    // A total couples every pair of rows, so it is lumped on the diagonal.
    double[] sums = Vectors.filled(columns, 1);
    for (int i = links.size() - 1; i >= 0; i--) {
      sums = matrices.product(links.subList(i, i + 1), sums.length).times(sums);
    }
    return new Piece(row, row, coefficient, SparseMatrix.diagonal(sums));
  }

  /** Adds a chain's pieces, given its {@link #approximation} with the rows scaled. */
  private void add(Chain chain, Piece term, UnaryOperator<Piece> scaling) {
    int place = chain.firstInverse();
    if (place < 0) {
      pieces.add(term);
      return;
    }
    List<Link> links = chain.links();
    Chain rest = new Chain(links.subList(place + 1, links.size()), chain.unknown());
    int at = rows;
    Piece z = approximation(at, 1, rest);
    int count = z.matrix().rows();
    rows += count;
    Piece y =
        scaling.apply(
            new Piece(
                term.row(), at, term.factor(), matrices.product(links.subList(0, place), count)));
    SparseMatrix s =
        ((Link.Inverse) links.get(place))
            .matrix()
            .map(matrix -> SparseMatrix.of(matrix, matrices.domain()))
            .orElseGet(() -> SparseMatrix.identity(count));
    // If Y = c Z', the new equations times -c keep the whole symmetric.
    double ratio = Math.abs(y.factor()) * y.matrix().norm() / z.matrix().norm();
    double trace = term.factor() * Arrays.stream(term.matrix().diagonal()).sum();
    double c = Math.copySign(ratio > 0 && Double.isFinite(ratio) ? ratio : 1, trace);
    pieces.add(y);
    pieces.add(new Piece(at, at, -c, s));
    likeness.add(new Piece(at, at, c, SparseMatrix.diagonal(s.diagonal())), 0);
    add(rest, new Piece(at, z.column(), c, z.matrix()), UnaryOperator.identity());
  }

  /** The factors that take a field in front of a symmetric term off again, if there is such. */
  private double @Nullable [] rowScales(Map<Chain, Piece> terms) {
    for (Map.Entry<Chain, Piece> term : terms.entrySet()) {
      Optional<double[]> weights =
          term.getKey().links().stream()
              .takeWhile(Link::isDiagonal)
              .flatMap(link -> link.coefficient().stream())
              .map(matrices::values)
              .reduce(Vectors::times)
              .filter(values -> Arrays.stream(values).allMatch(value -> Math.abs(value) > 0));
      Piece piece = term.getValue();
      if (weights.isPresent() && Likeness.signOf(piece) == 0) {
        double[] scales = Vectors.inverseMagnitudes(weights.get());
        if (!piece.matrix().isDiagonal() && Likeness.signOf(piece.scaled(scales)) != 0) {
          return scales;
        }
      }
    }
    return null;
  }

  private Space space(int block) {
    return form.rows.get(block).block().unknown().node().space();
  }
}
