package io.kernelflux.dec.internal.mesh;

import io.kernelflux.dec.InvalidMeshException;
import io.kernelflux.dec.MeshSummary;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;

/**
 * Checks that cells meet in pairs, and flips them until each pair gives opposite signs to the facet
 * between them. The first cell of each component keeps its sign.
 */
final class Orientation {
  private static final int NONE = -1;

  private final Cells cells;
  private final int width;

  /** For each slot of the cells' facets, the slot of the same facet in its other cell. */
  private final int[] across;

  private int boundaryFacets;
  private int components;
  private int flipped;
  private int twistedSlot = NONE;

  private Orientation(Cells cells) {
    this.cells = cells;
    width = cells.dimension + 1;
    across = new int[cells.tuples.length];
  }

  /** Changes the cells' signs in place. */
  static MeshSummary impose(Cells cells, Skeleton skeleton, List<Integer> counts) {
    Orientation orientation = new Orientation(cells);
    orientation.pair(skeleton.facets[cells.dimension], counts.get(cells.dimension - 1));
    orientation.spread();
    return orientation.summary(counts);
  }

  private void pair(int[] facets, int facetCount) {
    int[] firstSlots = new int[facetCount];
    Arrays.fill(firstSlots, NONE);
    Arrays.fill(across, NONE);
    for (int slot = 0; slot < facets.length; slot++) {
      int first = firstSlots[facets[slot]];
      if (first == NONE) {
        firstSlots[facets[slot]] = slot;
        boundaryFacets++;
      } else if (across[first] != NONE || cells.tuples[first] == cells.tuples[slot]) {
        throw crowded(first, slot);
      } else {
        across[first] = slot;
        across[slot] = first;
        boundaryFacets--;
      }
    }
  }

  /** Cells that share a facet and also the vertex opposite it are the same cell. */
  private InvalidMeshException crowded(int first, int slot) {
    int cell = slot / width;
    for (int earlier : new int[] {first, across[first]}) {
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
                first / width,
                across[first] / width,
                cells.describe(cell)));
  }

  private void spread() {
    boolean[] reached = new boolean[cells.signs.length];
    int[] queue = new int[cells.signs.length];
    int head = 0;
    int tail = 0;
    for (int seed = 0; seed < reached.length; seed++) {
      if (reached[seed]) {
        continue;
      }
      components++;
      reached[seed] = true;
      queue[tail++] = seed;
      while (head < tail) {
        int cell = queue[head++];
        for (int i = 0; i < width; i++) {
          int other = across[width * cell + i];
          if (other == NONE) {
            continue;
          }
          int neighbour = Slots.tupleOf(other, width);
          int parity = (i + other - width * neighbour) % 2;
          byte wanted = (byte) (parity == 0 ? -cells.signs[cell] : cells.signs[cell]);
          if (!reached[neighbour]) {
            reached[neighbour] = true;
            queue[tail++] = neighbour;
            flipped += cells.signs[neighbour] == wanted ? 0 : 1;
            cells.signs[neighbour] = wanted;
          } else if (cells.signs[neighbour] != wanted && twistedSlot == NONE) {
            twistedSlot = other;
          }
        }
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
