package io.kernelflux.tensor;

import io.kernelflux.tensor.internal.plan.Adjoint;
import io.kernelflux.tensor.internal.plan.Compose;
import io.kernelflux.tensor.internal.plan.Contract;
import io.kernelflux.tensor.internal.plan.Identity;
import io.kernelflux.tensor.internal.plan.Network;
import io.kernelflux.tensor.internal.plan.Notation;
import io.kernelflux.tensor.internal.plan.Operation;
import io.kernelflux.tensor.internal.plan.Rearrangement;
import io.kernelflux.tensor.internal.plan.Regrouping;
import io.kernelflux.tensor.internal.plan.Rephasing;
import io.kernelflux.tensor.internal.plan.TensorProduct;
import io.kernelflux.tensor.internal.plan.Trace;
import java.util.List;
import java.util.Objects;

/**
 * An operation on one tensor or more, with its factors: {@code dst = beta * dst + alpha *
 * op(operands)}. By default alpha is 1 and beta is 0. Immutable, and tied to no spaces: its lists
 * are checked when it meets its operands.
 *
 * <p>{@code codomain} and {@code domain} name the legs that the result has there. A result is
 * complex if an operand or a factor is, and after a braid, twist or flip of anyons.
 */
public final class TensorOp {
  final Operation operation;
  private final Factor alpha;
  private final Factor beta;

  /** Whether it counts as complex goes by how it was given, not by its value. */
  private record Factor(Complex value, boolean complex) {
    @Override
    public String toString() {
      return complex ? value.toString() : Double.toString(value.re());
    }
  }

  private TensorOp(Operation operation) {
    this(operation, new Factor(Complex.ONE, false), new Factor(Complex.ZERO, false));
  }

  private TensorOp(Operation operation, Factor alpha, Factor beta) {
    this.operation = operation;
    this.alpha = alpha;
    this.beta = beta;
  }

  /** The operand itself: with factors, this copies, scales and adds. */
  public static TensorOp identity() {
    return new TensorOp(new Identity());
  }

  /** Puts the legs in any order, with the signs of fermions. Not for anyons. */
  public static TensorOp permute(List<Integer> codomain, List<Integer> domain) {
    return new TensorOp(new Rearrangement.Permute(List.copyOf(codomain), List.copyOf(domain)));
  }

  /**
   * Like {@link #permute}, for any symmetry.
   *
   * @param levels one for each source leg; where two legs cross, that of lower level passes over
   */
  public static TensorOp braid(List<Integer> codomain, List<Integer> domain, List<Integer> levels) {
    return new TensorOp(
        new Rearrangement.Braid(List.copyOf(codomain), List.copyOf(domain), List.copyOf(levels)));
  }

  /** Moves the legs round without crossing any, so their cyclic order must stay. */
  public static TensorOp transpose(List<Integer> codomain, List<Integer> domain) {
    return new TensorOp(new Rearrangement.Transpose(List.copyOf(codomain), List.copyOf(domain)));
  }

  /** The transpose that exchanges codomain and domain, and reverses both. */
  public static TensorOp transpose() {
    return new TensorOp(new Rearrangement.FullTranspose());
  }

  /** Bends last legs from one side to the other until the codomain has that many. */
  public static TensorOp repartition(int codomainRank) {
    return new TensorOp(new Rearrangement.Repartition(codomainRank));
  }

  public static TensorOp twist(List<Integer> legs) {
    return new TensorOp(new Rephasing.Twist(List.copyOf(legs), false));
  }

  public static TensorOp inverseTwist(List<Integer> legs) {
    return new TensorOp(new Rephasing.Twist(List.copyOf(legs), true));
  }

  /** Replaces these legs' spaces by those with the same sectors and the other dual flag. */
  public static TensorOp flip(List<Integer> legs) {
    return new TensorOp(new Rephasing.Flip(List.copyOf(legs)));
  }

  /** Exchanges codomain and domain, and conjugates and transposes each block. */
  public static TensorOp adjoint() {
    return new TensorOp(new Adjoint());
  }

  /** A after B, as linear maps. The domain of A must be the codomain of B. */
  public static TensorOp compose() {
    return new TensorOp(new Compose());
  }

  /**
   * Joins each leg in {@code contractA} of A with that in {@code contractB} of B, which must be its
   * dual. Not for anyons. It takes up to three permutes and one composition.
   *
   * @param codomain like {@code domain}, positions in {@code openA} followed by {@code openB}
   */
  public static TensorOp contract(
      List<Integer> openA,
      List<Integer> contractA,
      List<Integer> contractB,
      List<Integer> openB,
      List<Integer> codomain,
      List<Integer> domain) {
    return new TensorOp(
        new Contract(
            new Contract.Side(List.copyOf(openA), List.copyOf(contractA), false),
            new Contract.Side(List.copyOf(openB), List.copyOf(contractB), false),
            List.copyOf(codomain),
            List.copyOf(domain)));
  }

  /**
   * Joins each leg in {@code traceA} with that in {@code traceB}, which must be its dual. Not for
   * anyons. It takes up to two launches.
   */
  public static TensorOp trace(
      List<Integer> traceA, List<Integer> traceB, List<Integer> codomain, List<Integer> domain) {
    return new TensorOp(
        new Trace(
            List.copyOf(traceA), List.copyOf(traceB), List.copyOf(codomain), List.copyOf(domain)));
  }

  /**
   * Contracts a network in index notation, such as {@code "a s; b, conj(a s; b') -> b'; b"}. Commas
   * separate the tensors, and each names its legs in order. An index on two legs joins them, and
   * they must be each other's duals. The semicolon ends the codomain; a tensor may leave it out.
   * Without the arrow, the negative indices are the result's codomain, as in {@code ncon}: {@code
   * "-1 1, 1 -2"}. The order of the contractions is chosen with the plan. Not for anyons.
   *
   * @throws IllegalArgumentException if the notation is malformed, or an index has no partner
   */
  public static TensorOp network(String notation) {
    return new TensorOp(new Network(Notation.parse(notation)));
  }

  /** A ⊗ B: each side has the legs of A and then those of B. */
  public static TensorOp tensorProduct() {
    return new TensorOp(new TensorProduct());
  }

  /** Replaces neighbouring legs of one side by one, whose space is their {@link Space#fuse}. */
  public static TensorOp fuse(int firstLeg, int count) {
    return new TensorOp(new Regrouping.Fuse(firstLeg, count));
  }

  /** Undoes {@link #fuse}: replaces a leg by legs of these spaces, as its side lists them. */
  public static TensorOp split(int leg, List<Space> parts) {
    return new TensorOp(new Regrouping.Split(leg, parts.stream().map(part -> part.leg).toList()));
  }

  /**
   * Says which operands a contraction conjugates. The lists still name their legs as they are.
   *
   * @throws IllegalStateException if this is no contraction
   */
  public TensorOp withConjugated(boolean a, boolean b) {
    if (!(operation instanceof Contract old)) {
      throw new IllegalStateException("Only contract conjugates, not " + operation.kind() + ".");
    }
    return new TensorOp(
        new Contract(
            old.a().withConjugated(a), old.b().withConjugated(b), old.codomain(), old.domain()),
        alpha,
        beta);
  }

  public TensorOp withAlpha(double alpha) {
    return new TensorOp(operation, new Factor(new Complex(alpha, 0), false), beta);
  }

  /** Makes the result complex, even if the imaginary part is 0. */
  public TensorOp withAlpha(Complex alpha) {
    return new TensorOp(operation, new Factor(alpha, true), beta);
  }

  /** Unless it is 0, the operation needs a destination. If it is, that is not read. */
  public TensorOp withBeta(double beta) {
    return new TensorOp(operation, alpha, new Factor(new Complex(beta, 0), false));
  }

  /** Makes the result complex, even if the imaginary part is 0. */
  public TensorOp withBeta(Complex beta) {
    return new TensorOp(operation, alpha, new Factor(beta, true));
  }

  public Complex alpha() {
    return alpha.value();
  }

  public Complex beta() {
    return beta.value();
  }

  /** How many tensors it takes, not counting a destination. */
  public int operands() {
    return operation.operands();
  }

  boolean hasComplexFactor() {
    return alpha.complex() || beta.complex();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof TensorOp that
        && operation.equals(that.operation)
        && alpha.equals(that.alpha)
        && beta.equals(that.beta);
  }

  @Override
  public int hashCode() {
    return Objects.hash(operation, alpha, beta);
  }

  @Override
  public String toString() {
    return operation + " with alpha " + alpha + " and beta " + beta;
  }
}
