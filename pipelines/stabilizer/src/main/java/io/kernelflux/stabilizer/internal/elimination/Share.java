package io.kernelflux.stabilizer.internal.elimination;

/**
 * One thread's part of a pass. The tiles' chunks of rows are laid end to end, each as long as its
 * tile's weight, and cut into equal parts. So threads finish together, and few tiles have their
 * tables built twice.
 */
final class Share {
  private final int[] first;
  private final int[] end;
  private int firstChunk;
  private int endChunk;

  Share(int[] weights, int chunks, int index, int shares) {
    first = new int[weights.length];
    end = new int[weights.length];
    firstChunk = chunks;
    long total = 0;
    for (int weight : weights) {
      total += (long) weight * chunks;
    }
    long before = 0;
    for (int tile = 0; tile < weights.length; tile++) {
      if (weights[tile] > 0) {
        first[tile] = clamp((total * index / shares - before) / weights[tile], chunks);
        end[tile] = clamp((total * (index + 1) / shares - before) / weights[tile], chunks);
        before += (long) weights[tile] * chunks;
      }
      if (first[tile] < end[tile]) {
        firstChunk = Math.min(firstChunk, first[tile]);
        endChunk = Math.max(endChunk, end[tile]);
      }
    }
  }

  int firstChunk(int tile) {
    return first[tile];
  }

  /** The lowest in any tile. */
  int firstChunk() {
    return firstChunk;
  }

  int endChunk(int tile) {
    return end[tile];
  }

  /** The highest in any tile. */
  int endChunk() {
    return endChunk;
  }

  private static int clamp(long chunk, int chunks) {
    return (int) Math.max(0, Math.min(chunk, chunks));
  }
}
