package io.kernelflux.dec.internal.graph;

import static io.kernelflux.dec.FieldType.DUAL0;
import static io.kernelflux.dec.FieldType.DUAL1;
import static io.kernelflux.dec.FieldType.DUAL_VECTOR;
import static io.kernelflux.dec.FieldType.PRIMAL0;
import static io.kernelflux.dec.FieldType.PRIMAL1;
import static io.kernelflux.dec.FieldType.PRIMAL_VECTOR;

import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.internal.graph.Value.Form;
import io.kernelflux.dec.internal.mesh.DualKind;
import io.kernelflux.dec.internal.operators.FaceSum;
import io.kernelflux.dec.internal.operators.Factor;
import io.kernelflux.dec.internal.operators.Hop;
import io.kernelflux.dec.internal.operators.Operators;
import io.kernelflux.dec.internal.operators.Surface;

/** Flats, sharps and averages: the operators that move a field without differentiating it. */
record Transfers(Calculus calculus) {
  Form flat(Form x) {
    Undefined.unless(x.type().isVector() && calculus.n == 2);
    return calculus.apply(Surface.flat(x.type().isPrimal(), calculus.dual), x, PRIMAL1);
  }

  Form sharp(Form x) {
    if (x.type() == DUAL1 && calculus.n == 2) {
      DualKind dual = calculus.dual;
      Factor fit = calculus.followsPeer() ? Surface.sharpByHalves(dual) : Surface.sharp(dual);
      return calculus.apply(fit, x, DUAL_VECTOR);
    }
    Undefined.unless(x.type() == PRIMAL1 && calculus.n < 3);
    return atVertices(x);
  }

  Form sharpCell(Form x) {
    Undefined.unless(x.type() == PRIMAL1 && calculus.n == 1);
    return calculus.apply(Operators.sharpOnEdges(), x, DUAL_VECTOR);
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
    if (x.type() == PRIMAL0 && n == 2) {
      return calculus.result(DUAL0, cornerMean(2, x.node()));
    }
    Undefined.unless(x.type() == FieldType.primal(n) && n > 1);
    return calculus.apply(Operators.cornerShares(n, calculus.dual), x, FieldType.dual(n));
  }

  /** The vector field of a primal 1-form, in any dimension. */
  Form atVertices(Form x) {
    Factor sharp = calculus.n == 1 ? Operators.sharpOnCurve() : Operators.sharp(calculus.dual);
    return calculus.apply(sharp, x, PRIMAL_VECTOR);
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
}
