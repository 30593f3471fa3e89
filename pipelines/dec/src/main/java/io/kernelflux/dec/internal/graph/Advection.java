package io.kernelflux.dec.internal.graph;

import static io.kernelflux.dec.internal.graph.Flow.eachAxis;

import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.internal.graph.Value.Form;
import io.kernelflux.dec.internal.operators.Factor;
import io.kernelflux.dec.internal.operators.Operators;
import io.kernelflux.dec.internal.operators.Space;
import io.kernelflux.dec.internal.operators.Stencil;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The Lie derivative inside a rate.
 *
 * <p>Stepping Cartan's formula through time amplifies the scatter of an irregular mesh without
 * bound. This form has the same limit and is stable: a form's components are gathered at the
 * vertices, carried by a {@link Flow}, and put back by the adjoint of the gathering. Along a
 * constant flow that is skew, so it adds no energy on any mesh.
 */
final class Advection {
  /** How fast detail is damped, as a share of the rate at which the flow renews a dual cell. */
  private static final double DAMPING = 0.5;

  private final Calculus calculus;
  private final Graph graph;
  private final Transfers transfers;
  private final Inputs inputs;
  private final Directions directions;

  Advection(Calculus calculus, Transfers transfers, Inputs inputs, Directions directions) {
    this.calculus = calculus;
    this.graph = calculus.graph;
    this.transfers = transfers;
    this.inputs = inputs;
    this.directions = directions;
  }

  boolean applies() {
    return inputs.evolve() && calculus.isGalerkin();
  }

  Form lie(Form velocity, Form x) {
    Node direction = graph.leaf(new Op.Direction(velocity.node(), x.node()), Space.VERTICES);
    Flow flow = new Flow(calculus, transfers, velocity, direction);
    int k = calculus.n - x.degree();
    Node primal =
        k == 0
            ? flow.ofDensity(transfers.density(0, x.node()))
            : throughVertices(flow, direction, k, x.node());
    Node free = inputs.maskOf(x.node()).map(mask -> graph.unless(mask, primal)).orElse(primal);
    Form derivative = calculus.star(calculus.result(FieldType.primal(k), free));
    directions.expect(direction, derivative.node());
    return derivative;
  }

  /**
   * The derivative of a dual form on k-simplices, as a primal form. The trip to the vertices and
   * back smooths a form, so the detail that it takes is added before and after. The same detail is
   * damped, or the mesh's scatter would pile up in it and hold convergence to an order of 3/4.
   */
  private Node throughVertices(Flow flow, Node direction, int k, Node x) {
    Node detail = graph.subtract(x, star(k, scattered(k, gathered(k, x))));
    Node carried = scattered(k, rates(flow, k, graph.add(x, detail)));
    Node renewal = transfers.cornerMean(k, graph.multiply(direction, flow.renewal()));
    Node damped =
        graph.multiply(
            renewal, graph.apply(Operators.jacobi(Stencil.of(calculus.primalStar(k))), detail));
    Node rough = graph.sum(List.of(1.0, DAMPING), List.of(carried, damped));
    return graph.add(carried, graph.subtract(rough, scattered(k, gathered(k, star(k, rough)))));
  }

  /**
   * The derivative of each component. On cells the form is a function. On edges it is a flux p,
   * with the derivative a.grad p + p div a - p.grad a. On a solid's triangles it is a covector,
   * with a.grad p + (grad a).p.
   */
  private List<Node> rates(Flow flow, int k, Node x) {
    List<Node> p = gathered(k, x);
    if (k == calculus.n) {
      return List.of(flow.ofFunction(p.get(0)));
    }
    if (k == 1) {
      return eachAxis(
          axis -> graph.subtract(flow.ofDensity(p.get(axis)), flow.along(x, flow.change(axis))));
    }
    List<Node> terms =
        eachAxis(axis -> graph.multiply(transfers.cornerMean(1, p.get(axis)), flow.change(axis)));
    List<Node> stretch = gathered(1, star(1, graph.sum(terms)));
    return eachAxis(axis -> graph.add(flow.ofFunction(p.get(axis)), stretch.get(axis)));
  }

  /** The components at the vertices, of a dual form on k-simplices. */
  private List<Node> gathered(int k, Node x) {
    return extents(k).stream().map(each -> transfers.density(k, graph.apply(each, x))).toList();
  }

  /** The primal k-form of components at the vertices. */
  private Node scattered(int k, List<Node> components) {
    List<Factor> extents = extents(k);
    return graph.sum(
        IntStream.range(0, extents.size())
            .mapToObj(i -> graph.apply(extents.get(i), transfers.cornerMean(k, components.get(i))))
            .toList());
  }

  /** A cell's volume, or the three components of an edge or a triangle. */
  private List<Factor> extents(int k) {
    return k == calculus.n
        ? List.of(calculus.diagonalStar(k, true))
        : eachAxis(axis -> Operators.extent(k, axis));
  }

  private Node star(int k, Node primal) {
    return graph.apply(calculus.primalStar(k), primal);
  }
}
