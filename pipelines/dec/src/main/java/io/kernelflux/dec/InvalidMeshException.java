package io.kernelflux.dec;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Cells that do not form an oriented manifold. The message names the one at fault. */
public final class InvalidMeshException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  private final int cell;
  private final transient @Nullable MeshSummary summary;

  /**
   * Blames a cell.
   *
   * @param summary the mesh's counts, if they could be taken in spite of the fault
   */
  public InvalidMeshException(String message, int cell, @Nullable MeshSummary summary) {
    super(message);
    this.cell = cell;
    this.summary = summary;
  }

  /** Returns the position of the cell at fault, from 0. */
  public int cell() {
    return cell;
  }

  /** Returns the counts of a mesh whose only fault is that it cannot be oriented. */
  public Optional<MeshSummary> summary() {
    return Optional.ofNullable(summary);
  }
}
