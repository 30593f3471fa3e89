package io.kernelflux.dec.internal.graph;

import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.internal.graph.Value.Computed;
import io.kernelflux.dec.internal.graph.Value.Form;
import io.kernelflux.dec.internal.operators.Space;
import io.kernelflux.dec.internal.operators.Vectors;

/** The functions that make one number of a field. */
record Totals(Calculus calculus, Entrywise entrywise) {
  Computed ofEntries(Op.Reduce op, Form x) {
    return new Computed(calculus.graph.reduce(op, x.node()));
  }

  /** Of a 0-form times the volume, of an n-form, or of a number. */
  Computed integral(Value value) {
    Form x =
        value instanceof Form form
            ? form
            : new Form(FieldType.PRIMAL0, entrywise.nodeOf(value, Space.VERTICES));
    Undefined.unless(!x.type().isVector() && x.degree() % calculus.n == 0);
    return ofEntries(Op.Reduce.SUM, x.degree() == 0 ? calculus.star(x) : x);
  }

  /**
   * The L2 norm. The field is first divided by its largest entry, so no square leaves the range.
   */
  Computed norm(Form x) {
    Graph graph = calculus.graph;
    Node largest = graph.reduce(Op.Reduce.MAX, graph.abs(x.node()));
    Node unit = graph.add(largest, graph.unless(largest, graph.constant(1, Space.NUMBER)));
    Node scaled =
        graph.compute(Op.Arithmetic.DIVIDE, x.node(), graph.broadcast(unit, x.node().space()));
    Node square = graph.reduce(Op.Reduce.SUM, squares(new Form(x.type(), scaled)));
    return new Computed(graph.multiply(unit, graph.compute(Op.Arithmetic.SQRT, square)));
  }

  /** Terms whose sum is the integral of the squared magnitude. */
  private Node squares(Form x) {
    Graph graph = calculus.graph;
    if (x.type().isVector()) {
      int k = x.node().space().dimension();
      Node lengths = graph.apply(Vectors.componentSum(k), graph.multiply(x.node(), x.node()));
      return calculus.star(new Form(k == 0 ? FieldType.PRIMAL0 : FieldType.DUAL0, lengths)).node();
    }
    int sign = x.isPrimalForm() ? 1 : Calculus.sign(x.degree() * (calculus.n - x.degree()));
    return graph.scale(sign, graph.multiply(x.node(), calculus.star(x).node()));
  }
}
