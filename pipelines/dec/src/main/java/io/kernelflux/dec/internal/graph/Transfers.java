package io.kernelflux.dec.internal.graph;

import static io.kernelflux.dec.FieldType.DUAL0;
import static io.kernelflux.dec.FieldType.DUAL1;
import static io.kernelflux.dec.FieldType.DUAL_VECTOR;
import static io.kernelflux.dec.FieldType.PRIMAL0;
import static io.kernelflux.dec.FieldType.PRIMAL1;
import static io.kernelflux.dec.FieldType.PRIMAL_VECTOR;
import static io.kernelflux.dec.internal.graph.Flow.eachAxis;

import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.internal.graph.Value.Form;
import io.kernelflux.dec.internal.mesh.DualKind;
import io.kernelflux.dec.internal.operators.FaceSum;
import io.kernelflux.dec.internal.operators.Factor;
import io.kernelflux.dec.internal.operators.Hop;
import io.kernelflux.dec.internal.operators.Operators;
import io.kernelflux.dec.internal.operators.Surface;
import io.kernelflux.dec.internal.operators.Vectors;
import java.util.List;
import java.util.stream.IntStream;

/** Flats, sharps and averages: the operators that move a field without differentiating it. */
record Transfers(Calculus calculus) {
  Form flat(Form x) {
    if (x.type() == PRIMAL_VECTOR) {
      return calculus.apply(Vectors.flat(calculus.n), x, PRIMAL1);
    }
    Undefined.unless(x.type() == DUAL_VECTOR && calculus.n > 1);
    return calculus.apply(
        calculus.n == 2 ? Surface.flat(calculus.dual) : Vectors.flatOfCells(), x, PRIMAL1);
  }

  Form sharp(Form x) {
    DualKind dual = calculus.dual;
    if (x.type() == DUAL1 && calculus.n == 2) {
      Factor fit = calculus.followsPeer() ? Surface.sharpByHalves(dual) : Surface.sharp(dual);
      return calculus.apply(fit, x, DUAL_VECTOR);
    }
    if (x.type() == DUAL1 && calculus.n == 3) {
      Form vectors = sharpCell(calculus.star(x));
      return calculus.apply(Vectors.handedness(vectors.node().space()), vectors, DUAL_VECTOR);
    }
    Undefined.unless(standsForVectors(x));
    Factor sharp = calculus.n == 1 ? Operators.sharpOnCurve() : Vectors.sharp(x.degree(), dual);
    return calculus.apply(sharp, x, PRIMAL_VECTOR);
  }

  Form sharpCell(Form x) {
    Undefined.unless(standsForVectors(x));
    int n = calculus.n;
    Factor sharp = n == 1 ? Operators.sharpOnEdges() : Vectors.sharpInCells(x.degree(), n);
    return calculus.apply(sharp, x, DUAL_VECTOR);
  }

  Form avg(Form x) {
    Undefined.unless(x.type() == PRIMAL0);
    return calculus.result(PRIMAL1, cornerMean(1, x.node()));
  }

  Form toPrimal(Form x) {
    if (x.type() == DUAL1) {
      return flat(sharp(x));
    }
    Undefined.unless(x.type() == DUAL0);
    return calculus.star(toDual(calculus.star(x)));
  }

  Form toDual(Form x) {
    int n = calculus.n;
    if (x.type() == PRIMAL0) {
      return calculus.result(DUAL0, cornerMean(n, x.node()));
    }
    Undefined.unless(x.type() == FieldType.primal(n));
    return calculus.apply(Operators.cornerShares(n, calculus.dual), x, FieldType.dual(n));
  }

  /** The x, y and z at the vertices, of a primal form that stands for vectors. */
  List<Node> components(Form x) {
    Node vectors = sharp(x).node();
    return eachAxis(axis -> calculus.graph.apply(Operators.component(axis), vectors));
  }

  /** The primal k-form of components at the vertices, with one for each of {@link #extents}. */
  Node scattered(int k, List<Node> components) {
    Graph graph = calculus.graph;
    List<Factor> extents = extents(k);
    return graph.sum(
        IntStream.range(0, extents.size())
            .mapToObj(i -> graph.apply(extents.get(i), cornerMean(k, components.get(i))))
            .toList());
  }

  /** A cell's volume, or the three components of an edge or a triangle. */
  List<Factor> extents(int k) {
    return k == calculus.n
        ? List.of(calculus.diagonalStar(k, true))
        : eachAxis(axis -> Operators.extent(k, axis));
  }

  /** Shares the values of the k-simplices out to their vertices, and divides by dual volumes. */
  Node density(int k, Node x) {
    Graph graph = calculus.graph;
    Node shares = k == 0 ? x : graph.apply(Operators.cornerShares(k, calculus.dual), x);
    return graph.apply(calculus.diagonalStar(0, true), shares);
  }

  /** A 0-form on each k-simplex, by corner weights. Where those are equal they need no table. */
  Node cornerMean(int k, Node u) {
    Graph graph = calculus.graph;
    if (k == 0) {
      return u;
    }
    return k == 1 || calculus.dual == DualKind.BARYCENTRIC
        ? graph.scale(1.0 / (k + 1), graph.apply(FaceSum.corners(k, calculus.n), u))
        : graph.apply(Operators.cornerMean(Hop.faces(k, 0, calculus.n), calculus.dual), u);
  }

  /** Whether it is the circulations along edges, or a solid's fluxes through triangles. */
  private boolean standsForVectors(Form x) {
    return x.type() == PRIMAL1 || (x.type() == FieldType.PRIMAL2 && calculus.n == 3);
  }
}
