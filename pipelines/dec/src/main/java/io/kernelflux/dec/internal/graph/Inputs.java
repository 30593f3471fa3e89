package io.kernelflux.dec.internal.graph;

import io.kernelflux.dec.internal.operators.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The buffers that expressions read. Each gets the next input slot when it is first asked for. */
public final class Inputs {
  /** What is read of a field. */
  public enum Part {
    VALUES,
    MASK,
    FIRST_VALUES
  }

  /** What one slot holds. */
  public record Read(Part part, String field) {}

  private final Graph graph;
  private final boolean evolve;
  private final Set<String> masked;
  private final List<Read> reads = new ArrayList<>();

  /**
   * @param evolve whether the expressions are the rates of a simulation
   * @param masked the fields that have fixed values
   */
  Inputs(Graph graph, boolean evolve, Set<String> masked) {
    this.graph = graph;
    this.evolve = evolve;
    this.masked = masked;
  }

  boolean evolve() {
    return evolve;
  }

  List<Read> reads() {
    return List.copyOf(reads);
  }

  Node values(String field, Space space) {
    return leaf(new Read(Part.VALUES, field), field, space);
  }

  Optional<Node> mask(String field, Space space) {
    return masked.contains(field)
        ? Optional.of(leaf(new Read(Part.MASK, field), field + ".fixed", space))
        : Optional.empty();
  }

  /** The field whose values the node is, if it is no more than that. */
  Optional<String> fieldOf(Node node) {
    return node.op() instanceof Op.Input input && reads.get(input.slot()).part() == Part.VALUES
        ? Optional.of(reads.get(input.slot()).field())
        : Optional.empty();
  }

  Optional<Node> maskOf(Node node) {
    return fieldOf(node).flatMap(field -> mask(field, node.space()));
  }

  /** What the node, which is a field's values, was at time 0. */
  Node first(Node node) {
    String field = fieldOf(node).orElseThrow();
    return leaf(new Read(Part.FIRST_VALUES, field), field + ".first", node.space());
  }

  private Node leaf(Read read, String label, Space space) {
    if (!reads.contains(read)) {
      reads.add(read);
    }
    return graph.leaf(new Op.Input(reads.indexOf(read), label), space);
  }
}
