package io.kernelflux.dec.internal.graph;

import static io.kernelflux.dec.FieldType.DUAL1;
import static io.kernelflux.dec.FieldType.PRIMAL1;

import io.kernelflux.dec.internal.graph.Value.Form;
import java.util.function.BinaryOperator;

/** Interior products and Lie derivatives of a dual form, along a velocity that is a 1-form. */
record Transport(Calculus calculus, Transfers transfers, Wedges wedges) {
  Form interior(Form velocity, Form x) {
    Undefined.unless(velocity.type() == PRIMAL1 || (velocity.type() == DUAL1 && calculus.n == 2));
    Undefined.unless(x.isDualForm() && x.degree() > 0);
    Form product = wedges.wedge(calculus.star(x), velocity);
    return calculus.star(product.isDualForm() ? transfers.toPrimal(product) : product);
  }

  Form contract(Form velocity, Form x) {
    int sign = Calculus.sign(x.degree() * (calculus.n - x.degree()));
    return calculus.scale(sign, interior(velocity, x));
  }

  Form lie(Form velocity, Form x) {
    Undefined.unless(velocity.type() == PRIMAL1 || x.type() == DUAL1);
    return calculus.scale(velocity.isPrimalForm() ? 1 : -1, cartan(this::interior, velocity, x));
  }

  Form lieCartan(Form velocity, Form x) {
    return cartan(this::contract, velocity, x);
  }

  private Form cartan(BinaryOperator<Form> interior, Form velocity, Form x) {
    if (x.degree() == 0) {
      return interior.apply(velocity, calculus.d(x));
    }
    Form outer = calculus.d(interior.apply(velocity, x));
    return x.degree() == calculus.n
        ? outer
        : calculus.add(interior.apply(velocity, calculus.d(x)), outer);
  }
}
