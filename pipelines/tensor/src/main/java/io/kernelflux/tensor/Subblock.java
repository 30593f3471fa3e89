package io.kernelflux.tensor;

import java.util.List;

/**
 * The elements that belong to one pair of fusion trees: an array with an axis for each leg.
 *
 * @param coupled the label of the sector that both trees fuse to
 * @param row the codomain's tree
 * @param column the domain's tree
 * @param offset where its first element lies in the flat data
 * @param shape the degeneracies of the legs' sectors
 * @param strides how far apart its elements lie along each axis
 */
public record Subblock(
    String coupled, Tree row, Tree column, int offset, List<Integer> shape, List<Integer> strides) {
  /**
   * A fusion tree, by the labels of its sectors.
   *
   * @param uncoupled one for each leg
   * @param inner what the first two legs fuse to, the first three, and so on up to all but the last
   */
  public record Tree(List<String> uncoupled, List<String> inner) {}
}
