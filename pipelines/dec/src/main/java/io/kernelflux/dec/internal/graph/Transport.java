package io.kernelflux.dec.internal.graph;

import static io.kernelflux.dec.FieldType.DUAL1;
import static io.kernelflux.dec.FieldType.PRIMAL1;
import static io.kernelflux.dec.internal.graph.Flow.eachAxis;

import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.internal.graph.Value.Form;
import io.kernelflux.dec.internal.operators.Vectors;
import java.util.List;

/** Interior products and Lie derivatives of a form, along a velocity that is a 1-form. */
record Transport(Calculus calculus, Transfers transfers, Wedges wedges, Advection advection) {
  Form interior(Form velocity, Form x) {
    requireTypes(velocity, x);
    Undefined.unless(x.degree() > 0);
    if (x.isPrimalForm()) {
      FieldType type = FieldType.primal(x.degree() - 1);
      return calculus.result(type, primalInterior(primal(velocity), x));
    }
    int n = calculus.n;
    if (x.degree() == n && calculus.isGalerkin()) {
      // The density times the flux. With the star outside the product, transport is unstable.
      Form flux = calculus.star(primal(velocity));
      Node density = transfers.cornerMean(1, calculus.star(x).node());
      return calculus.result(flux.type(), calculus.graph.multiply(density, flux.node()));
    }
    Form product = wedges.wedge(calculus.star(x), velocity);
    Form starred = calculus.star(product.isDualForm() ? transfers.toPrimal(product) : product);
    return calculus.scale(Calculus.sign(x.degree() * (n - x.degree())), starred);
  }

  Form lie(Form velocity, Form x) {
    requireTypes(velocity, x);
    if (advection.applies()) {
      return advection.lie(primal(velocity), x);
    }
    if (x.degree() == 0) {
      return interior(velocity, calculus.d(x));
    }
    Form outer = calculus.d(interior(velocity, x));
    return x.degree() == calculus.n
        ? outer
        : calculus.add(interior(velocity, calculus.d(x)), outer);
  }

  /** The two meet at the vertices, where each has a value or a vector. */
  private Node primalInterior(Form velocity, Form x) {
    Graph graph = calculus.graph;
    if (x.degree() == 1) {
      Node products = graph.multiply(transfers.sharp(velocity).node(), transfers.sharp(x).node());
      return graph.apply(Vectors.componentSum(0), products);
    }
    if (calculus.n == 2) {
      Node density = transfers.cornerMean(1, transfers.density(2, x.node()));
      return graph.multiply(density, transfers.toPrimal(calculus.star(velocity)).node());
    }
    List<Node> a = transfers.components(velocity);
    if (x.degree() == 2) {
      return transfers.scattered(1, cross(transfers.components(x), a));
    }
    Node density =
        transfers.density(3, graph.apply(Vectors.handedness(x.node().space()), x.node()));
    return transfers.scattered(2, eachAxis(axis -> graph.multiply(density, a.get(axis))));
  }

  private List<Node> cross(List<Node> x, List<Node> y) {
    Graph graph = calculus.graph;
    return eachAxis(
        axis ->
            graph.subtract(
                graph.multiply(x.get((axis + 1) % 3), y.get((axis + 2) % 3)),
                graph.multiply(x.get((axis + 2) % 3), y.get((axis + 1) % 3))));
  }

  private void requireTypes(Form velocity, Form x) {
    Undefined.unless(velocity.type() == PRIMAL1 || (velocity.type() == DUAL1 && calculus.n == 2));
    Undefined.unless(!x.type().isVector());
  }

  private Form primal(Form velocity) {
    return velocity.isPrimalForm() ? velocity : transfers.toPrimal(velocity);
  }
}
