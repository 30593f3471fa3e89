package io.kernelflux.tensor.internal.layout;

import io.kernelflux.tensor.internal.IntList;
import io.kernelflux.tensor.internal.layout.Blocks.Block;

/**
 * The elements that have given sectors on some legs of the domain, by their index on one of these
 * legs. Those of one index, a slice, fill whole columns, and so lie in a few long stretches of the
 * flat data.
 */
public final class Slices {
  private final IntList strips = new IntList();
  private final int extent;
  private int size;
  private int stretches;
  private int subblocks;

  Slices(int extent) {
    this.extent = extent;
  }

  void add(Block block, int rowTrees, Tree column, int leg) {
    int start = block.start() + block.rows() * column.start;
    int elements = block.rows() * column.size();
    int step = block.rows() * column.sizeOfFirst(leg);
    strips.add(start).add(start + elements).add(step);
    size += elements / extent;
    stretches += elements / extent / step;
    subblocks += rowTrees;
  }

  /** How many slices there are. */
  public int extent() {
    return extent;
  }

  /** How many elements each has. */
  public int size() {
    return size;
  }

  /** How many stretches each has. */
  public int stretches() {
    return stretches;
  }

  /** How many sub-blocks each passes through. */
  public int subblocks() {
    return subblocks;
  }

  /**
   * Adds a strip for each column tree: where its elements start and end, and the step with which
   * the leg's index goes round and round through them.
   */
  public void addStripsTo(IntList list) {
    list.addAll(strips);
  }
}
