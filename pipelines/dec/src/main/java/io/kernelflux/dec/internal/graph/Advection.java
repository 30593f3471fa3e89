package io.kernelflux.dec.internal.graph;

import static io.kernelflux.dec.internal.graph.Flow.eachAxis;

import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.internal.graph.Value.Form;
import io.kernelflux.dec.internal.operators.Operators;
import io.kernelflux.dec.internal.operators.Space;
import io.kernelflux.dec.internal.operators.Stencil;
import java.util.List;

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
    Node primal = primalDerivative(flow, direction, x);
    Node free = inputs.maskOf(x.node()).map(mask -> graph.unless(mask, primal)).orElse(primal);
    Form onSimplices = calculus.result(FieldType.primal(x.node().space().dimension()), free);
    Form derivative = x.isPrimalForm() ? onSimplices : calculus.star(onSimplices);
    directions.expect(direction, derivative.node());
    return derivative;
  }

  /** The derivative of a primal form, or the primal form whose star is that of a dual one. */
  private Node primalDerivative(Flow flow, Node direction, Form x) {
    int k = x.node().space().dimension();
    if (k == 0) {
      return x.isPrimalForm()
          ? flow.ofFunction(x.node())
          : flow.ofDensity(transfers.density(0, x.node()));
    }
    Node dual = x.isPrimalForm() ? star(k, x.node()) : x.node();
    return throughVertices(flow, direction, x.type(), dual);
  }

  /**
   * The derivative of a form of some type, given by its values on the dual side. The trip to the
   * vertices and back smooths a form, so the detail that it takes is added before and after. The
   * same detail is damped, or the mesh's scatter would pile up in it and hold convergence to an
   * order of 3/4.
   */
  private Node throughVertices(Flow flow, Node direction, FieldType type, Node x) {
    int k = x.space().dimension();
    Node detail = graph.subtract(x, star(k, scattered(k, gathered(k, x))));
    Node carried = scattered(k, rates(flow, type, graph.add(x, detail)));
    Node renewal = transfers.cornerMean(k, graph.multiply(direction, flow.renewal()));
    Node damped =
        graph.multiply(
            renewal, graph.apply(Operators.jacobi(Stencil.of(calculus.primalStar(k))), detail));
    Node rough = graph.sum(List.of(1.0, DAMPING), List.of(carried, damped));
    return graph.add(carried, graph.subtract(rough, scattered(k, gathered(k, star(k, rough)))));
  }

  /**
   * The derivative of each component. A 0-form is a function, and an n-form a density. A flux p has
   * the derivative a.grad p + p div a - p.grad a, and a covector has a.grad p + (grad a).p. On a
   * surface, the components of a dual 1-form are those of a flux.
   */
  private List<Node> rates(Flow flow, FieldType type, Node x) {
    int k = x.space().dimension();
    List<Node> p = gathered(k, x);
    if (k == calculus.n) {
      return List.of(type.isPrimal() ? flow.ofDensity(p.get(0)) : flow.ofFunction(p.get(0)));
    }
    if (k == (type.isPrimal() ? 2 : 1)) {
      Node flux = k == 1 ? x : star(1, scattered(1, p));
      return eachAxis(
          axis -> graph.subtract(flow.ofDensity(p.get(axis)), flow.along(flux, flow.change(axis))));
    }
    List<Node> terms =
        eachAxis(axis -> graph.multiply(transfers.cornerMean(1, p.get(axis)), flow.change(axis)));
    List<Node> stretch = gathered(1, star(1, graph.sum(terms)));
    return eachAxis(axis -> graph.add(flow.ofFunction(p.get(axis)), stretch.get(axis)));
  }

  /** The components at the vertices, of a dual form on k-simplices. */
  private List<Node> gathered(int k, Node x) {
    return transfers.extents(k).stream()
        .map(each -> transfers.density(k, graph.apply(each, x)))
        .toList();
  }

  private Node scattered(int k, List<Node> components) {
    return transfers.scattered(k, components);
  }

  private Node star(int k, Node primal) {
    return graph.apply(calculus.primalStar(k), primal);
  }
}
