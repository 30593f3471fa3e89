package io.kernelflux.dec.internal.linear;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * One equation with its right-hand side and conditions: what a solver is given, and what is made of
 * its answer.
 *
 * <p>Where a symmetric matrix is singular, one row of each {@link Floating} part is held at 0 while
 * it is solved. Unlike iterating on the singular system, that converges whatever the rounding.
 */
public final class Problem {
  /**
   * What does not depend on the unknown, in the order of the mesh's rows.
   *
   * @param terms whose sum the linear part is to cancel
   * @param rounding the share of their magnitudes by which that sum may be off
   * @param fixed the unknowns where they are fixed, before the trial is applied, and elsewhere 0
   * @param inflows what each flux brings to each vertex
   */
  @SuppressWarnings("ArrayRecordComponent") // Nothing compares these.
  public record Data(
      List<double[]> terms, double rounding, double[] fixed, List<double[]> inflows) {}

  /** A row whose magnitudes add up to less than this times its diagonal's is stiff. */
  private static final double STIFF = 1.01;

  private final Discretization discretization;
  private final Data data;

  /** The part of the unknowns that is known before the solve. */
  private final double[] lift;

  /** The test of the terms and inflows. */
  private final double[] load;

  private final Optional<Floating> floating;
  private final List<double[]> rights = new ArrayList<>();
  private final LinearSystem system;

  public Problem(Discretization discretization, Data data) {
    this.discretization = discretization;
    this.data = data;
    SparseMatrix matrix = discretization.signed();
    int rows = matrix.rows;
    boolean[] fixed = discretization.fixed();
    boolean isSymmetric = discretization.isSymmetric();
    SparseMatrix test = discretization.test();
    lift = Arrays.copyOf(data.fixed(), rows);
    load = load(test);
    floating =
        discretization
            .volumes()
            .map(each -> new Floating(matrix, isSymmetric, fixed, each))
            .filter(Floating::any);

    double[] first = right(matrix, fixed);
    double[] right = liftStiffRows(matrix, first) ? right(matrix, fixed) : first;
    rights.add(right);
    boolean[] held = fixed.clone();
    floating.ifPresent(
        parts -> {
          parts.balance(right, noise(test));
          if (isSymmetric) {
            IntStream.range(0, rows).filter(parts::isAnchor).forEach(i -> held[i] = true);
          } else if (parts.hasOtherNullVectors()) {
            rights.add(matrix.times(parts.indicator()));
          }
        });
    system = discretization.system(held);
    if (!Arrays.stream(right).allMatch(Double::isFinite)) {
      throw new IllegalArgumentException(
          "A term of the equation, a flux or a fixed value is NaN or infinite where it counts.");
    }
  }

  public LinearSystem system() {
    return system;
  }

  /** The right-hand side, and perhaps a second one that leads to a null vector. */
  public List<double[]> rights() {
    return rights;
  }

  /** The unknowns, from the system's solution for each of {@link #rights}. */
  public double[] unknowns(List<double[]> solutions) {
    double[] x = Vectors.plus(solutions.get(0), 1, lift);
    floating.ifPresent(
        parts -> {
          double[] ones = parts.indicator();
          parts.centre(x, solutions.size() == 1 ? ones : Vectors.plus(ones, -1, solutions.get(1)));
        });
    return x;
  }

  /** The field's values. */
  public double[] values(double[] unknowns) {
    return Arrays.copyOf(discretization.trial().times(unknowns), discretization.size());
  }

  /** Whether it has diffusion, by which "inward" gets its sign. */
  public boolean diffuses() {
    return discretization.orientation().sign() != 0;
  }

  /** All that enters by one of the fluxes. */
  public double inflow(int number, double[] unknowns) {
    double[] linear = discretization.inflow(number).times(unknowns);
    return Arrays.stream(inward(linear)).sum() + Arrays.stream(data.inflows().get(number)).sum();
  }

  /** What must enter at each vertex for its equation to hold, which is 0 unless it is fixed. */
  public double[] reactions(double[] unknowns) {
    double[] product = discretization.signed().times(unknowns);
    int sign = discretization.sign();
    return inward(Vectors.of(load.length, i -> -load[i] - sign * product[i]));
  }

  /** What the lift leaves to be solved for. */
  private double[] right(SparseMatrix matrix, boolean[] fixed) {
    double[] lifted = matrix.times(lift);
    int sign = discretization.sign();
    return Vectors.of(matrix.rows, i -> fixed[i] ? 0 : -sign * load[i] - lifted[i]);
  }

  /**
   * A huge Robin coefficient all but fixes its vertices. Their terms would be most of the
   * right-hand side, and so loosen the tolerance for all others. So they go into the lift, if there
   * are any.
   */
  private boolean liftStiffRows(SparseMatrix matrix, double[] right) {
    double[] diagonal = matrix.diagonal();
    double[] magnitudes = matrix.magnitudes();
    boolean any = false;
    for (int i = 0; i < right.length; i++) {
      if (right[i] != 0 && magnitudes[i] < STIFF * Math.abs(diagonal[i])) {
        lift[i] = right[i] / diagonal[i];
        any = true;
      }
    }
    return any;
  }

  /** Turns terms of the equation into what they bring to each vertex. */
  private double[] inward(double[] terms) {
    Discretization.Orientation orientation = discretization.orientation();
    return Vectors.of(
        discretization.size(), i -> orientation.sign() * terms[i] / orientation.scale(i));
  }

  private double[] load(SparseMatrix test) {
    double[] sum = new double[test.rows];
    for (double[] term : data.terms()) {
      for (int i = 0; i < term.length; i++) {
        sum[i] += term[i];
      }
    }
    double[] tested = test.times(sum);
    Discretization.Orientation orientation = discretization.orientation();
    for (double[] inflow : data.inflows()) {
      for (int i = 0; i < inflow.length; i++) {
        tested[i] += orientation.sign() * orientation.scale(i) * inflow[i];
      }
    }
    return tested;
  }

  private double[] noise(SparseMatrix test) {
    double[] sum = new double[test.rows];
    for (double[] term : data.terms()) {
      for (int i = 0; i < term.length; i++) {
        sum[i] += data.rounding() * Math.abs(term[i]);
      }
    }
    return test.times(sum);
  }
}
