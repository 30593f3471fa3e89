package io.kernelflux.tensor.internal.layout;

import io.kernelflux.tensor.internal.symmetry.Sector;
import java.util.Arrays;
import java.util.List;

/** A fusion tree, and the rows or the columns that it has in its block. Immutable. */
public final class Tree {
  /** The index of its block. */
  final int block;

  /** Its first row or column. */
  final int start;

  /** Equal for trees of the same side and the same uncoupled sectors, and counted from 0. */
  final int family;

  private final Sector[] uncoupled;
  private final Sector[] lines;
  private final int[] extents;

  Tree(int block, int start, int family, Sector[] uncoupled, Sector[] lines, int[] extents) {
    this.block = block;
    this.start = start;
    this.family = family;
    this.uncoupled = uncoupled;
    this.lines = lines;
    this.extents = extents;
  }

  public int legs() {
    return uncoupled.length;
  }

  public Sector uncoupled(int leg) {
    return uncoupled[leg];
  }

  /** What the first {@code legs} legs are fused to. */
  public Sector line(int legs) {
    return lines[legs];
  }

  /** The degeneracy of a leg's sector. */
  public int extent(int leg) {
    return extents[leg];
  }

  /** The number of its rows or columns. */
  public int size() {
    return sizeOfFirst(extents.length);
  }

  /** The product of the extents of that many legs, and so the stride of the next. */
  public int sizeOfFirst(int legs) {
    int size = 1;
    for (int leg = 0; leg < legs; leg++) {
      size *= extents[leg];
    }
    return size;
  }

  /** What tells the tree over the first {@code legs} legs from any other. */
  List<Sector> signature(int legs) {
    Sector[] both = Arrays.copyOf(uncoupled, 2 * legs);
    System.arraycopy(lines, 1, both, legs, legs);
    return Arrays.asList(both);
  }
}
