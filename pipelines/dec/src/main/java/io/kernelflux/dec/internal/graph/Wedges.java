package io.kernelflux.dec.internal.graph;

import static io.kernelflux.dec.FieldType.DUAL1;
import static io.kernelflux.dec.FieldType.PRIMAL0;
import static io.kernelflux.dec.FieldType.PRIMAL1;

import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.internal.graph.Value.Form;
import io.kernelflux.dec.internal.mesh.DualKind;
import io.kernelflux.dec.internal.operators.FaceSum;
import io.kernelflux.dec.internal.operators.Hop;
import io.kernelflux.dec.internal.operators.Operators;
import io.kernelflux.dec.internal.operators.Surface;
import java.util.ArrayList;
import java.util.List;

/** The wedge products. */
record Wedges(Calculus calculus, Transfers transfers) {
  private static final List<String> TRIANGLE_EDGES = List.of("12", "02", "01");
  private static final List<String> TETRAHEDRON_EDGES = List.of("01", "02", "03", "12", "13", "23");

  Form wedge(Form x, Form y) {
    Undefined.unless(!x.type().isVector() && !y.type().isVector());
    Undefined.unless(x.degree() + y.degree() <= calculus.n);
    if (x.degree() > y.degree()) {
      return wedge(y, x);
    }
    Materials materials = new Materials(calculus);
    if (y.isPrimalForm() && materials.multiplies(x, y)) {
      return materials.product(x, y);
    }
    if (x.degree() == 0) {
      return calculus.result(y.type(), calculus.graph.multiply(meanOn(y, x), y.node()));
    }
    Undefined.unless(x.isPrimalForm() || y.isPrimalForm());
    if (x.type() == DUAL1 || y.type() == DUAL1) {
      return wedge(primal(x), primal(y));
    }
    Undefined.unless(x.type() == PRIMAL1 && y.isPrimalForm());
    return y.degree() == 1 ? ofFacetsAndEdges(2, x, y) : ofFacetsAndEdges(3, y, x);
  }

  /** The 0-form u, where the values of the form lie. */
  private Node meanOn(Form form, Form u) {
    if (form.isPrimalForm()) {
      Undefined.unless(u.type() == PRIMAL0);
      return transfers.cornerMean(form.degree(), u.node());
    }
    Undefined.unless(form.type() == DUAL1 && calculus.n == 2);
    return calculus.graph.apply(Surface.mean(u.isPrimalForm(), calculus.dual), u.node());
  }

  private Form primal(Form x) {
    return x.type() == DUAL1 ? transfers.toPrimal(x) : x;
  }

  /**
   * The wedge of a (k - 1)-form and a 1-form, on each k-simplex. At a corner it is the alternating
   * sum, over the edges there, of the 1-form on the edge times the other on the facet that lacks
   * the edge's far end. The corners are then averaged.
   */
  private Form ofFacetsAndEdges(int k, Form onFacets, Form onEdges) {
    Graph graph = calculus.graph;
    Hop facets = Hop.faces(k, k - 1, calculus.n);
    Hop edges = Hop.faces(k, 1, calculus.n);
    List<String> edgeNames = k == 2 ? TRIANGLE_EDGES : TETRAHEDRON_EDGES;
    List<Node> corners = new ArrayList<>();
    for (int corner = 0; corner <= k; corner++) {
      List<Double> signs = new ArrayList<>();
      List<Node> products = new ArrayList<>();
      for (int far = 0; far <= k; far++) {
        if (far != corner) {
          int edge = edgeNames.indexOf(Math.min(corner, far) + "" + Math.max(corner, far));
          signs.add((double) Calculus.sign(k + 1 + products.size()));
          products.add(
              graph.multiply(
                  graph.apply(FaceSum.pick(facets, far, true), onFacets.node()),
                  graph.apply(FaceSum.pick(edges, edge, false), onEdges.node())));
        }
      }
      corners.add(weighted(k, corner, graph.sum(signs, products)));
    }
    double scale = corners.get(0).scale() / k;
    Node total = graph.sum(corners.stream().map(Node::unscaled).toList());
    return calculus.result(FieldType.primal(k), graph.scale(scale, total));
  }

  private Node weighted(int k, int corner, Node value) {
    return calculus.dual == DualKind.BARYCENTRIC
        ? calculus.graph.scale(1.0 / (k + 1), value)
        : calculus.graph.apply(Operators.cornerWeight(k, corner, calculus.dual), value);
  }
}
