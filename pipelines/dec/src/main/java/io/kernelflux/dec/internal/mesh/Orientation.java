package io.kernelflux.dec.internal.mesh;

import io.kernelflux.dec.InvalidMeshException;
import io.kernelflux.dec.MeshSummary;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Checks that cells meet in pairs, and flips them until each pair gives opposite signs to the facet
 * between them. The first cell of each component keeps its sign.
 */
final class Orientation {
  private static final int NONE = -1;

  private final Cells cells;
  private final int width;

  /**
   * For each cell, an earlier cell of its component or else itself, times 2, plus 1 if just one of
   * the two must be flipped.
   */
  private final int[] links;

  private int boundaryFacets;
  private int components;
  private int flipped;
  private int twistedSlot = NONE;

  private Orientation(Cells cells) {
    this.cells = cells;
    width = cells.dimension + 1;
    links = new int[cells.signs.length];
    Arrays.setAll(links, cell -> 2 * cell);
  }

  /** Changes the cells' signs in place. */
  static MeshSummary impose(Cells cells, Skeleton skeleton, List<Integer> counts) {
    Orientation orientation = new Orientation(cells);
    orientation.pair(skeleton.facets[cells.dimension], counts.get(cells.dimension - 1));
    orientation.flip();
    return orientation.summary(counts);
  }

  private void pair(int[] facets, int facetCount) {
    // The slot that holds each facet, plus 1. Once a second does too, it is negated.
    int[] holders = new int[facetCount];
    for (int slot = 0; slot < facets.length; slot++) {
      int holder = holders[facets[slot]];
      if (holder == 0) {
        holders[facets[slot]] = slot + 1;
        boundaryFacets++;
      } else if (holder < 0 || cells.tuples[holder - 1] == cells.tuples[slot]) {
        throw crowded(facets, slot);
      } else {
        holders[facets[slot]] = -holder;
        join(holder - 1, slot);
        boundaryFacets--;
      }
    }
  }

  /** Cells that share a facet and also the vertex opposite it are the same cell. */
  private InvalidMeshException crowded(int[] facets, int slot) {
    int[] others = IntStream.range(0, slot).filter(each -> facets[each] == facets[slot]).toArray();
    int cell = slot / width;
    for (int earlier : others) {
      if (cells.tuples[earlier] == cells.tuples[slot]) {
        return cells.fault(
            cell,
            "%s is given twice: it repeats %s %d. Remove one."
                .formatted(cells.describe(cell), cells.name(), earlier / width));
      }
    }
    return cells.fault(
        cell,
        "the mesh is not a manifold: %s lies in more than two cells, namely %d, %d and %s."
            .formatted(
                cells.describeFacet(slot),
                others[0] / width,
                others[1] / width,
                cells.describe(cell)));
  }

  /** Links the components of two slots that hold one facet. */
  private void join(int slot, int other) {
    int cell = Slots.tupleOf(slot, width);
    int neighbour = Slots.tupleOf(other, width);
    int places = slot - width * cell + other - width * neighbour;
    int clash = (places & 1) ^ (cells.signs[cell] == cells.signs[neighbour] ? 1 : 0);
    int one = linkToFirst(cell);
    int two = linkToFirst(neighbour);
    int differ = (one ^ two ^ clash) & 1;
    if (one / 2 != two / 2) {
      links[Math.max(one, two) / 2] = (Math.min(one, two) & ~1) | differ;
    } else if (differ != 0 && twistedSlot == NONE) {
      twistedSlot = other;
    }
  }

  /** The link from a cell to the first of its component. It halves the way there. */
  private int linkToFirst(int cell) {
    int differ = 0;
    int at = cell;
    while (links[at] / 2 != at) {
      links[at] = links[links[at] / 2] ^ (links[at] & 1);
      differ ^= links[at] & 1;
      at = links[at] / 2;
    }
    return 2 * at + differ;
  }

  private void flip() {
    for (int cell = 0; cell < links.length; cell++) {
      int link = linkToFirst(cell);
      components += link / 2 == cell ? 1 : 0;
      if (link % 2 != 0) {
        cells.signs[cell] = (byte) -cells.signs[cell];
        flipped++;
      }
    }
  }

  private MeshSummary summary(List<Integer> counts) {
    OptionalInt flips = twistedSlot == NONE ? OptionalInt.of(flipped) : OptionalInt.empty();
    double measure = Arrays.stream(cells.volumes).sum();
    MeshSummary summary = new MeshSummary(counts, boundaryFacets, components, flips, measure);
    if (twistedSlot != NONE) {
      int cell = twistedSlot / width;
      throw new InvalidMeshException(
          ("The mesh cannot be oriented: like a Moebius strip, it has a loop of cells that comes"
                  + " back reversed, at %s of %s. Cut it open there.")
              .formatted(cells.describeFacet(twistedSlot), cells.describe(cell)),
          cell,
          summary);
    }
    return summary;
  }
}
