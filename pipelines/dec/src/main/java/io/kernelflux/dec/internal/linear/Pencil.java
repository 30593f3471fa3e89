package io.kernelflux.dec.internal.linear;

import io.kernelflux.dec.internal.graph.Lowering;
import io.kernelflux.dec.internal.graph.Node;
import io.kernelflux.dec.internal.graph.Value.Form;
import io.kernelflux.dec.internal.operators.CofaceSum;
import io.kernelflux.dec.internal.operators.FaceSum;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The eigenproblem of a symmetric expression, as matrices: A x = a M x. The expression's multiple
 * of the unknown itself is left out of A, and added to each a as the {@link #offset}.
 *
 * <p>Vectors have the rows of a {@link Discretization}. M is 0 in those that are fixed and in those
 * of further unknowns.
 */
public final class Pencil {
  private final Lowering lowering;
  private final Block block;
  private final Matrices matrices;
  private final int dimension;
  private final double offset;
  private final boolean hasLargeNullSpace;
  private final int definiteness;
  private final boolean[] fixed;
  private final SparseTable mass;
  private final double[] masses;
  private final double[] stiffnesses;
  private final SparseMatrix trial;
  private final int values;

  /**
   * Assembles the expression of a block, which has its unknown's type.
   *
   * @throws IllegalArgumentException if it is not symmetric
   */
  public Pencil(Lowering lowering, Block block, Matrices matrices) {
    this.lowering = lowering;
    this.block = block;
    this.matrices = matrices;
    dimension = matrices.domain().complex().dimension();
    Chain itself = terms(form(block.unknown().node())).keySet().iterator().next();
    offset = terms(form(block.linear().node())).getOrDefault(itself, 0.0);
    WeakForm form = shifted(0);
    int k = block.unknown().node().space().dimension();
    hasLargeNullSpace = k > 0 && k < dimension && beginWithOneDerivative(terms(form).keySet());
    Discretization a = new Discretization(form, matrices);
    fixed = a.fixed();
    SparseMatrix m = a.mass().without(fixed);
    mass = new SparseTable(m);
    masses = m.diagonal();
    stiffnesses = a.stiffnesses();
    definiteness = a.definiteness();
    trial = a.trial();
    values = a.size();
    if (!m.isSymmetric()
        || IntStream.range(0, values).anyMatch(i -> !fixed[i] && !(masses[i] > 0))) {
      throw new IllegalArgumentException(
          "Modes need a star that is symmetric and positive, but on this mesh the chosen one is not."
              + " Use Whitney's star and the barycentric dual.");
    }
    if (!a.without(fixed).isSymmetric()) {
      throw new IllegalArgumentException(
          "The expression is not symmetric, so its eigenvalues need not be real. Advection is one"
              + " cause. Terms such as laplacian(u), codiff(k*d(u)) and k*u are symmetric."
              + (masses.length > values
                  ? " One inverse of a star inside another does not count as symmetric."
                  : ""));
    }
  }

  /** The expression's eigenvalues, less those of A. */
  public double offset() {
    return offset;
  }

  /** Whether A takes all exact forms to 0, as curl curl does, or all coexact ones. */
  public boolean hasLargeNullSpace() {
    return hasLargeNullSpace;
  }

  public SparseTable mass() {
    return mass;
  }

  /** How many values are not fixed. */
  public int freedoms() {
    return (int) Arrays.stream(masses).filter(each -> each > 0).count();
  }

  /** The a nearest to which the expression's eigenvalues are smallest. */
  public double centre() {
    return definiteness * offset > 0 ? 0 : -offset;
  }

  /** A number so far from the centre: away from 0, or on the side where A has no eigenvalue. */
  public double shift(double distance) {
    return centre() + Math.copySign(distance, centre() == 0 ? -definiteness : centre());
  }

  /** About how far so many eigenvalues spread, by Weyl's law for operators of second order. */
  public double spread(int count) {
    double density =
        IntStream.range(0, values)
            .filter(i -> !fixed[i] && stiffnesses[i] > 0)
            .mapToDouble(i -> Math.pow(masses[i] / stiffnesses[i], dimension / 2.0))
            .sum();
    return density > 0
        ? Math.pow(3 * count / density, 2.0 / dimension)
        : offset == 0 ? 1 : Math.abs(offset);
  }

  /** Assembles A - shift M, with its preconditioner. */
  public Shifted less(double shift) {
    Discretization discretization = new Discretization(shifted(shift), matrices);
    return new Shifted(discretization.system(fixed), discretization.sign());
  }

  /** A system whose matrix is A - shift M, times a sign. */
  public record Shifted(LinearSystem system, int sign) {}

  /** A vector in which every mode has about the same share. */
  public double[] random(SplittableRandom random) {
    return Vectors.of(
        masses.length, i -> masses[i] > 0 ? random.nextDouble(-1, 1) / Math.sqrt(masses[i]) : 0);
  }

  /** A vector's field, with the sign that makes its largest value positive. */
  public double[] values(double[] vector) {
    double[] field = Arrays.copyOf(trial.times(vector), values);
    DoubleSummaryStatistics range = Arrays.stream(field).summaryStatistics();
    return range.getMax() >= -range.getMin() ? field : Vectors.of(values, i -> 0 - field[i]);
  }

  private WeakForm shifted(double shift) {
    Node unknown = block.unknown().node();
    List<Node> terms = List.of(block.linear().node(), unknown, unknown);
    return form(lowering.graph().sum(List.of(1.0, -offset, -shift), terms));
  }

  private WeakForm form(Node linear) {
    Form expression = new Form(block.unknown().type(), linear);
    return new WeakForm(
        lowering, dimension, List.of(new Block(block.unknown(), expression, block.fixed())));
  }

  private static Map<Chain, Double> terms(WeakForm form) {
    return form.rows.get(0).terms();
  }

  /** Whether all chains do the same to the unknown, up to a derivative or its transpose. */
  private static boolean beginWithOneDerivative(Set<Chain> chains) {
    Set<List<Link>> beginnings = new HashSet<>();
    for (Chain chain : chains) {
      List<Link> links = chain.links();
      int place = links.size() - 1;
      while (place >= 0 && !isDerivative(links.get(place))) {
        place--;
      }
      if (place < 0) {
        return false;
      }
      beginnings.add(links.subList(place, links.size()));
    }
    return beginnings.size() == 1;
  }

  private static boolean isDerivative(Link link) {
    return link instanceof Link.Geometric geometric
        && (geometric.factor() instanceof CofaceSum
            || (geometric.factor() instanceof FaceSum sum && sum.isDerivative()));
  }
}
