package io.kernelflux.dec.internal.mesh;

import io.kernelflux.internal.host.Heap;
import java.util.Locale;

/** The limits on a mesh's size, which are checked before its tables are allocated. */
public final class MeshSize {
  /** The most vertices or cells. Every table of the complex then has an int for its length. */
  public static final int MAX_COUNT = 150_000_000;

  /** The peak of building a complex, by dimension. */
  private static final int[] BYTES_PER_CELL = {0, 70, 110, 220};

  private MeshSize() {}

  static void requireRoom(int dimension, long cells) {
    if (cells > MAX_COUNT) {
      throw new IllegalArgumentException(
          String.format(Locale.ROOT, "A mesh may have %,d cells, not %,d.", MAX_COUNT, cells));
    }
    long bytes = cells * BYTES_PER_CELL[dimension];
    if (!Heap.hasRoomFor(bytes)) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT, "A mesh of %,d cells needs %s", cells, Heap.lackOfRoomFor(bytes)));
    }
  }
}
