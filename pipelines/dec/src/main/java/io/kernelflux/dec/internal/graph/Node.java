package io.kernelflux.dec.internal.graph;

import io.kernelflux.dec.internal.operators.Space;
import java.util.List;

/** An array of values in a {@link Graph}, which has only one node for each formula. Immutable. */
public final class Node {
  final int id;
  private final Op op;
  private final Space space;
  private final List<Node> operands;

  Node(int id, Op op, Space space, List<Node> operands) {
    this.id = id;
    this.op = op;
    this.space = space;
    this.operands = operands;
  }

  public Op op() {
    return op;
  }

  public Space space() {
    return space;
  }

  public List<Node> operands() {
    return operands;
  }

  public Node operand() {
    return operands.get(0);
  }

  /** If it only multiplies another node by a number, that node; or else itself. */
  public Node unscaled() {
    return isScaling() ? operand() : this;
  }

  /** The number by which it multiplies {@link #unscaled}. */
  public double scale() {
    return isScaling() ? ((Op.Sum) op).coefficients().get(0) : 1;
  }

  /** If it only keeps another node in a buffer, that node; or else itself. */
  Node kept() {
    return op instanceof Op.Keep ? operand() : this;
  }

  /** Whether it is the solve for the inverse of a star. */
  boolean isStarSolve() {
    return op instanceof Op.Solve solve && solve.method().isStar();
  }

  /** Whether it is a linear operator that reads no neighbour. */
  boolean isEntryByEntryMap() {
    return op instanceof Op.Apply apply && apply.stencil().relation().isIdentity();
  }

  /** Whether each of its entries depends only on the same entry of its operands. */
  boolean isEntryByEntry() {
    return op instanceof Op.Sum
        || op instanceof Op.Arithmetic
        || op instanceof Op.Keep
        || isEntryByEntryMap();
  }

  private boolean isScaling() {
    return op instanceof Op.Sum && operands.size() == 1;
  }
}
