package io.kernelflux.tensor.internal.layout;

import io.kernelflux.tensor.internal.layout.Blocks.Block;
import io.kernelflux.tensor.internal.symmetry.Sector;

/**
 * A codomain tree and a domain tree of one block, and so a sub-block. Its element in row {@code i}
 * and column {@code j} lies at {@code offset + i + pitch * j}.
 */
public record Pair(Block block, Tree row, Tree column) {
  public int offset() {
    return block.start() + row.start + block.rows() * column.start;
  }

  public int pitch() {
    return block.rows();
  }

  /** The offset of the pair with the trees exchanged, in the adjoint. */
  public int adjointOffset() {
    return block.start() + column.start + block.columns() * row.start;
  }

  public int rank() {
    return row.legs() + column.legs();
  }

  public Sector sector(int leg) {
    return leg < row.legs() ? row.uncoupled(leg) : column.uncoupled(leg - row.legs());
  }

  public int extent(int leg) {
    return leg < row.legs() ? row.extent(leg) : column.extent(leg - row.legs());
  }

  public int stride(int leg) {
    return leg < row.legs() ? row.sizeOfFirst(leg) : pitch() * column.sizeOfFirst(leg - row.legs());
  }

  public int[] extents() {
    int[] extents = new int[rank()];
    for (int leg = 0; leg < extents.length; leg++) {
      extents[leg] = extent(leg);
    }
    return extents;
  }

  /**
   * One factor's lines once every leg is bent into the codomain: up the row tree from the unit, and
   * down the column tree to the unit.
   */
  public int[] path(int factor) {
    int[] path = new int[rank() + 1];
    for (int k = 0; k < path.length; k++) {
      path[k] = (k <= row.legs() ? row.line(k) : column.line(rank() - k)).of(factor);
    }
    return path;
  }
}
