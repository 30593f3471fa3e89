package io.kernelflux.dec.internal.graph;

import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.internal.graph.Value.Form;
import io.kernelflux.dec.internal.operators.Operators;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A velocity that carries values at the vertices, by central fluxes through their dual cells.
 *
 * <p>Where it crosses the boundary, values leave with it and 0 enters. A velocity along the
 * boundary seems to cross it a little, since a primal 1-form has no value for that direction. That
 * does not count, so a density in a closed box keeps its total exactly.
 */
final class Flow {
  /** A vertex's net flux is a crossing if it is this many times what the flow's gradient allows. */
  private static final double CROSSING = 2;

  private final Calculus calculus;
  private final Graph graph;
  private final Transfers transfers;

  /** Through the dual of each edge. */
  private final Node flux;

  private final List<Node> changes;
  private final Node divergence;

  /** The rate at which a value changes for want of neighbours beyond the boundary. */
  private final Node onBoundary;

  /**
   * @param velocity a primal 1-form
   * @param direction 1 if values go with the velocity, -1 if against it, or 0 if that is not known
   */
  Flow(Calculus calculus, Transfers transfers, Form velocity, Node direction) {
    this.calculus = calculus;
    this.graph = calculus.graph;
    this.transfers = transfers;
    this.flux = calculus.star(velocity).node();
    this.changes = transfers.components(velocity).stream().map(this::d).toList();

    Node netFlux = calculus.codiff(velocity).node();
    Node spread =
        graph.apply(
            Operators.dualSize(calculus.dual),
            graph.sum(changes.stream().map(graph::abs).toList()));
    Node allowed = graph.scale(CROSSING, transfers.density(1, spread));
    Node crosses = graph.compute(Op.Arithmetic.ABOVE, graph.abs(netFlux), allowed);
    Node inflow = graph.apply(Operators.onBoundary(0), graph.multiply(crosses, netFlux));
    this.divergence = graph.subtract(netFlux, inflow);
    // The first half makes the operator skew. The second lets energy leave, and none enter.
    this.onBoundary =
        graph.scale(0.5, graph.add(inflow, graph.multiply(direction, graph.abs(inflow))));
  }

  static <T> List<T> eachAxis(IntFunction<T> ofAxis) {
    return IntStream.range(0, 3).mapToObj(ofAxis).toList();
  }

  /** a.grad u. */
  Node ofFunction(Node values) {
    return graph.add(along(flux, d(values)), graph.multiply(onBoundary, values));
  }

  /** div (a u). */
  Node ofDensity(Node values) {
    return graph.add(ofFunction(values), graph.multiply(divergence, values));
  }

  /** The derivative along some flux, of what changes by so much along each edge. */
  Node along(Node someFlux, Node change) {
    return transfers.density(1, graph.multiply(someFlux, change));
  }

  /** How the velocity's x, y or z changes along each edge. */
  Node change(int axis) {
    return changes.get(axis);
  }

  /** How many times each vertex's dual cell is filled anew in a unit of time. */
  Node renewal() {
    return transfers.density(1, graph.abs(flux));
  }

  private Node d(Node values) {
    return calculus.d(new Form(FieldType.PRIMAL0, values)).node();
  }
}
