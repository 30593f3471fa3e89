package io.kernelflux.dec.internal.graph;

import io.kernelflux.dec.internal.operators.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The buffers that expressions read. Each gets the next input slot when it is first asked for. */
public final class Inputs {
  /** What a buffer is to an expression, or to a stage of a time step. */
  public enum Role {
    /** A field as the expressions see it. */
    FIELD,
    /** A field at the start of the step. */
    START,
    /** A field at the start of the simulation, before any resuming. */
    FIRST,
    /** Not 0 where any condition holds the field fixed. */
    MASK,
    /** One condition's mask, or each vertex's share of the area that its flux goes through. */
    PLACE,
    TIME,
    EARLIER_SLOPE,
    STEP_SIZE,
    SLOPE,
    NEXT
  }

  /**
   * What a plan reads or writes.
   *
   * @param number the stage of an earlier slope, or the condition of a place
   */
  public record Slot(Role role, String field, int number) {
    public static final Slot TIME = new Slot(Role.TIME, "");

    public Slot(Role role, String field) {
      this(role, field, 0);
    }
  }

  private final Graph graph;
  private final List<Slot> slots = new ArrayList<>();
  private boolean evolve;
  private Set<String> masked = Set.of();

  Inputs(Graph graph) {
    this.graph = graph;
  }

  /** What was asked for so far, by number. */
  public List<Slot> slots() {
    return List.copyOf(slots);
  }

  public int numberOf(Slot slot) {
    if (!slots.contains(slot)) {
      slots.add(slot);
    }
    return slots.indexOf(slot);
  }

  /** The slot's values, which an explanation calls by the field's name and a suffix. */
  public Node leaf(Slot slot, String suffix, Space space) {
    return graph.leaf(new Op.Input(numberOf(slot), slot.field() + suffix), space);
  }

  /** Makes the expressions the rates of a simulation, in which these fields have fixed values. */
  void evolveWith(Set<String> fixedFields) {
    evolve = true;
    masked = fixedFields;
  }

  Node time() {
    return leaf(Slot.TIME, "t", Space.NUMBER);
  }

  boolean evolve() {
    return evolve;
  }

  Optional<Node> mask(String field, Space space) {
    return masked.contains(field)
        ? Optional.of(leaf(new Slot(Role.MASK, field), ".fixed", space))
        : Optional.empty();
  }

  /** The field whose values the node is, if it is no more than that. */
  Optional<String> fieldOf(Node node) {
    return node.op() instanceof Op.Input input && slots.get(input.slot()).role() == Role.FIELD
        ? Optional.of(slots.get(input.slot()).field())
        : Optional.empty();
  }

  Optional<Node> maskOf(Node node) {
    return fieldOf(node).flatMap(field -> mask(field, node.space()));
  }

  /** What the node, which is a field's values, was at the start. */
  Node first(Node node) {
    return leaf(new Slot(Role.FIRST, fieldOf(node).orElseThrow()), ".first", node.space());
  }
}
