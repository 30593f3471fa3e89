package io.kernelflux.dec.internal.graph;

import static io.kernelflux.dec.FieldType.DUAL1;
import static io.kernelflux.dec.FieldType.PRIMAL1;

import io.kernelflux.dec.internal.graph.Value.Form;

/** Interior products and Lie derivatives of a dual form, along a velocity that is a 1-form. */
record Transport(Calculus calculus, Transfers transfers, Wedges wedges, Advection advection) {
  Form interior(Form velocity, Form x) {
    requireTypes(velocity, x);
    Undefined.unless(x.degree() > 0);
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

  private void requireTypes(Form velocity, Form x) {
    Undefined.unless(velocity.type() == PRIMAL1 || (velocity.type() == DUAL1 && calculus.n == 2));
    Undefined.unless(x.isDualForm());
  }

  private Form primal(Form velocity) {
    return velocity.isPrimalForm() ? velocity : transfers.toPrimal(velocity);
  }
}
