package io.kernelflux.dec.internal.graph;

import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.Dual;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.Hodge;
import io.kernelflux.dec.internal.graph.Value.Form;
import io.kernelflux.dec.internal.operators.CofaceSum;
import io.kernelflux.dec.internal.operators.DiagonalStar;
import io.kernelflux.dec.internal.operators.FaceSum;
import io.kernelflux.dec.internal.operators.Factor;
import io.kernelflux.dec.internal.operators.StarScale;
import io.kernelflux.dec.internal.operators.Stencil;
import io.kernelflux.dec.internal.operators.SurfaceMap;
import java.util.Optional;

/** The derivative and the star on meshes of one dimension, and what is made of those two. */
final class Calculus {
  final Graph graph;
  final int n;
  final Dual dual;
  private final Hodge hodge;
  private final boolean fusion;

  Calculus(Graph graph, int dimension, DecOptions options) {
    this.graph = graph;
    this.n = dimension;
    this.dual = options.dual();
    this.hodge = options.hodge(dimension);
    this.fusion = options.fusion();
    if (hodge == Hodge.GEOMETRIC && n == 3) {
      throw new IllegalArgumentException(
          "The geometric star is for surfaces, but the mesh has dimension 3. Use the diagonal one.");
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
    return incidence(x, -1, 1);
  }

  Form boundaryAdjoint(Form x) {
    Undefined.unless(x.degree() > 0);
    return incidence(x, -1, x.isPrimalForm() ? 1 : -1);
  }

  Form star(Form x) {
    Undefined.unless(!x.type().isVector());
    int k = x.degree();
    if (x.isPrimalForm()) {
      return apply(primalStar(k), x, FieldType.dual(n - k));
    }
    Node signed = graph.scale(sign(k * (n - k)), x.node());
    Node inverted =
        hasGeometricStar(k) ? solveStar(signed) : graph.apply(diagonalStar(n - k, true), signed);
    return result(FieldType.primal(n - k), inverted);
  }

  Form codiff(Form x) {
    Undefined.unless(x.degree() > 0);
    return star(d(star(x)));
  }

  Form laplacian(Form x) {
    return secondDerivative(x, 1, 1);
  }

  /** The adjoint of d on k-forms is {@code codiff} times (-1)^(n(k+1)+1). */
  Form laplacianHodge(Form x) {
    return secondDerivative(x, sign(n * x.degree()), sign(n * (x.degree() + 1)));
  }

  Factor primalStar(int k) {
    return hasGeometricStar(k) ? surface(SurfaceMap.Kind.STAR) : diagonalStar(k, false);
  }

  DiagonalStar diagonalStar(int k, boolean inverse) {
    // On a circumcentric dual the geometric star is the signed diagonal one.
    boolean signed = hodge == Hodge.SIGNED || (hodge == Hodge.GEOMETRIC && n == 2 && k == 1);
    return new DiagonalStar(k, dual, signed && dual == Dual.CIRCUMCENTRIC, inverse);
  }

  Factor surface(SurfaceMap.Kind kind) {
    Undefined.unless(n == 2);
    return new SurfaceMap(kind, dual);
  }

  static int sign(int exponent) {
    return exponent % 2 == 0 ? 1 : -1;
  }

  private boolean hasGeometricStar(int k) {
    return hodge == Hodge.GEOMETRIC && n == 2 && k == 1 && dual == Dual.BARYCENTRIC;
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

  private Form secondDerivative(Form x, int upwards, int downwards) {
    if (x.degree() == 0) {
      return scale(upwards, codiff(d(x)));
    }
    Form down = scale(downwards, d(codiff(x)));
    return x.degree() == n ? down : add(scale(upwards, codiff(d(x))), down);
  }

  private Node solveStar(Node right) {
    Factor rows = new StarScale(true);
    Factor columns = new StarScale(false);
    Op.Solve solve =
        new Op.Solve(
            Stencil.of(rows, surface(SurfaceMap.Kind.STAR), columns),
            Optional.of(Stencil.of(columns, surface(SurfaceMap.Kind.STAR_TRANSPOSED), rows)));
    Node ones = graph.constant(1, right.space());
    return graph.apply(columns, graph.solve(solve, graph.apply(rows, right), ones));
  }
}
