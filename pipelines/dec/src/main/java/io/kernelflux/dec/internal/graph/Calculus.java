package io.kernelflux.dec.internal.graph;

import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.Dual;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.Hodge;
import io.kernelflux.dec.Precision;
import io.kernelflux.dec.internal.graph.Op.Solve.Method;
import io.kernelflux.dec.internal.graph.Value.Form;
import io.kernelflux.dec.internal.mesh.DualKind;
import io.kernelflux.dec.internal.operators.CofaceSum;
import io.kernelflux.dec.internal.operators.DiagonalStar;
import io.kernelflux.dec.internal.operators.FaceSum;
import io.kernelflux.dec.internal.operators.Factor;
import io.kernelflux.dec.internal.operators.Operators;
import io.kernelflux.dec.internal.operators.Stencil;
import io.kernelflux.dec.internal.operators.Surface;
import io.kernelflux.dec.internal.operators.WhitneyStar;

/** The derivative and the star on meshes of one dimension, and what is made of those two. */
final class Calculus {
  final Graph graph;
  final int n;
  final DualKind dual;

  /** The share of its terms' magnitude by which a sum over the mesh may be off. */
  final double rounding;

  private final Hodge hodge;
  private final boolean fusion;

  Calculus(Graph graph, int dimension, DecOptions options) {
    this.graph = graph;
    this.n = dimension;
    this.hodge = options.hodge(dimension);
    this.dual = DualKind.of(n == 1 ? Dual.BARYCENTRIC : options.dual(), !followsPeer());
    this.rounding = options.precision() == Precision.DOUBLE ? 1e-11 : 1e-4;
    this.fusion = options.fusion();
    if (hodge == Hodge.GEOMETRIC && n == 3) {
      throw new IllegalArgumentException(
          "The geometric star is for surfaces, but the mesh has dimension 3. Use Whitney's.");
    }
  }

  /** The result of one operator. With fusion off, that ends a kernel. */
  Form result(FieldType type, Node node) {
    return new Form(type, fusion ? node : graph.keep(node));
  }

  Form apply(Factor factor, Form x, FieldType type) {
    return result(type, graph.apply(factor, x.node()));
  }

  Form scale(double factor, Form x) {
    return result(x.type(), graph.scale(factor, x.node()));
  }

  Form add(Form x, Form y) {
    return result(x.type(), graph.add(x.node(), y.node()));
  }

  Form d(Form x) {
    Undefined.unless(!x.type().isVector() && x.degree() < n);
    return incidence(x, 1, 1);
  }

  Form boundary(Form x) {
    Undefined.unless(x.degree() > 0);
    return incidence(x, -1, x.isPrimalForm() ? 1 : -1);
  }

  Form star(Form x) {
    Undefined.unless(!x.type().isVector());
    int k = x.degree();
    if (x.isPrimalForm()) {
      Node star =
          Materials.starOf(graph, x.node()).orElseGet(() -> graph.apply(primalStar(k), x.node()));
      return result(FieldType.dual(n - k), star);
    }
    Node signed = graph.scale(sign(k * (n - k)), x.node());
    return result(FieldType.primal(n - k), inverseStar(n - k, signed));
  }

  Form codiff(Form x) {
    Undefined.unless(x.degree() > 0);
    return star(d(star(x)));
  }

  /** Negative semidefinite: the adjoint of d on k-forms is {@code codiff} times (-1)^(n(k+1)+1). */
  Form laplacian(Form x) {
    int k = x.degree();
    if (x.type() == FieldType.PRIMAL0 && hasWhitneyStar(1)) {
      Node flux = graph.scale(-1, graph.apply(stiffness(), x.node()));
      return star(result(FieldType.dual(n), flux));
    }
    if (k == 0) {
      return codiff(d(x));
    }
    Form down = scale(sign(n * (k + 1)), d(codiff(x)));
    return k == n ? down : add(scale(sign(n * k), codiff(d(x))), down);
  }

  /** The product d' star d on primal 0-forms, which is symmetric under every star. */
  Stencil stiffness() {
    return hasWhitneyStar(1)
        ? Stencil.of(Operators.stiffness(n))
        : Stencil.of(new CofaceSum(0), primalStar(1), FaceSum.derivative(1, n));
  }

  DiagonalStar diagonalStar(int k, boolean inverse) {
    // On a circumcentric dual the geometric star is the signed diagonal one.
    boolean signed = hodge == Hodge.GEOMETRIC && n == 2 && k == 1 && dual == DualKind.UNSIGNED;
    return new DiagonalStar(k, signed ? DualKind.SIGNED : dual, inverse);
  }

  /** Whether the star is one of CombinatorialSpaces.jl's, and so comes with its weights. */
  boolean followsPeer() {
    return hodge == Hodge.DIAGONAL || hodge == Hodge.GEOMETRIC;
  }

  /** Whether these are the defaults, under which dual cells and Whitney forms go together. */
  boolean isGalerkin() {
    return hodge == Hodge.WHITNEY && dual == DualKind.BARYCENTRIC;
  }

  /** How many derivatives an operation takes. A Poisson solve undoes two. */
  int derivativesIn(Op op) {
    if (!(op instanceof Op.Apply apply)) {
      return op instanceof Op.Solve solve && solve.method() == Method.POISSON ? -2 : 0;
    }
    Factor first = apply.stencil().factors().get(0);
    if (apply.stencil().equals(stiffness())) {
      return 2;
    }
    return first instanceof CofaceSum || (first instanceof FaceSum sum && sum.isDerivative())
        ? 1
        : 0;
  }

  static int sign(int exponent) {
    return exponent % 2 == 0 ? 1 : -1;
  }

  boolean hasWhitneyStar(int k) {
    return hodge == Hodge.WHITNEY && k > 0 && k < n;
  }

  private boolean hasGeometricStar(int k) {
    return hodge == Hodge.GEOMETRIC && n == 2 && k == 1 && dual == DualKind.BARYCENTRIC;
  }

  /** Raises or lowers the degree. On the dual side that goes the other way among simplices. */
  private Form incidence(Form x, int change, int sign) {
    int j = x.type().simplexDimension(n);
    boolean primal = x.isPrimalForm();
    Factor sum = primal == (change > 0) ? FaceSum.derivative(j + 1, n) : new CofaceSum(j - 1);
    int degree = x.degree() + change;
    return result(
        primal ? FieldType.primal(degree) : FieldType.dual(degree),
        graph.scale(primal ? sign : sign * sign(j), graph.apply(sum, x.node())));
  }

  Factor primalStar(int k) {
    if (hasWhitneyStar(k)) {
      return new WhitneyStar(k, n);
    }
    return hasGeometricStar(k) ? Surface.star(dual) : diagonalStar(k, false);
  }

  Node inverseStar(int k, Node x) {
    if (hasWhitneyStar(k)) {
      return graph.solve(new Op.Solve(Method.WHITNEY_STAR, Stencil.of(primalStar(k))), x);
    }
    return hasGeometricStar(k) ? inverseGeometricStar(x) : graph.apply(diagonalStar(k, true), x);
  }

  private Node inverseGeometricStar(Node right) {
    Factor rows = Surface.starScale(true);
    Factor columns = Surface.starScale(false);
    Op.Solve solve =
        new Op.Solve(Method.GEOMETRIC_STAR, Stencil.of(rows, Surface.star(dual), columns));
    return graph.apply(columns, graph.solve(solve, graph.apply(rows, right)));
  }
}
