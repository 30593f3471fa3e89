package io.kernelflux.qec.internal.relay;

import io.kernelflux.ConstantArray;
import io.kernelflux.ElementType;
import io.kernelflux.Job;
import io.kernelflux.Kernel;
import io.kernelflux.qec.internal.Draws;
import java.util.List;
import java.util.Map;

/** For GPUs: a group takes one shot, and keeps its messages in group memory if they fit. */
final class WideLayout implements Layout {
  /** The signs that fit in a long, beside a place of 6 bits and two magnitudes of 10. */
  private static final int PIECE = 38;

  private static final int WARP = 32;
  private static final int FEWEST_LANES = 64;
  private static final int MOST_LANES = 1024;
  private static final int LANES_OF_A_MULTIPROCESSOR = 2048;
  private static final int SIZE_FOR_A_LANE_IN_A_LAUNCH = 4000;

  /** Every OpenCL device has 32 KiB, and the kernel needs a little besides. */
  private static final int SHARED_BYTES = 31 << 10;

  private final Graph graph;
  private final int lanes;
  private final int pieces;
  private final ConstantArray<int[]> firstPieces;
  private final List<ConstantArray<int[]>> tables;

  WideLayout(Graph graph) {
    this.graph = graph;
    lanes = Math.max(FEWEST_LANES, Math.min(Integer.highestOneBit(2 * graph.checks()), MOST_LANES));
    int[] first = new int[graph.checks() + 1];
    for (int check = 0; check < graph.checks(); check++) {
      first[check + 1] = first[check] + (graph.errorsOf[check].length + PIECE - 1) / PIECE;
    }
    pieces = first[graph.checks()];
    firstPieces = ConstantArray.withoutCopy(ElementType.INT, first);
    tables = List.of(SparseRows.table(graph.errorsOf, WARP), SparseRows.table(places(first), WARP));
  }

  @Override
  public Kernel kernel() {
    // Rounded up, so that models of about one size share a compiled kernel.
    int sharedErrors = (graph.errors() | 511) + 1;
    int sharedPieces = (pieces | 127) + 1;
    boolean fits = bytes(sharedErrors, sharedPieces) <= SHARED_BYTES;
    return Kernel.resource(Layout.class, Draws.FILE, "relay.kernel", "relay-wide.kernel")
        .withConstants(Map.of("PIECE", PIECE, "SLICE", WARP))
        .withConstants(Map.of("SHARED_ERRORS", fits ? sharedErrors : 0))
        .withConstants(Map.of("SHARED_PIECES", fits ? sharedPieces : 0))
        .withType("MARGINAL", marginalType())
        .withLanes(lanes)
        .withFewestLanes(FEWEST_LANES);
  }

  @Override
  public List<ConstantArray<int[]>> tables() {
    return tables;
  }

  @Override
  public int shotsInAGroup() {
    return 1;
  }

  @Override
  public int groupsForAProcessor() {
    return LANES_OF_A_MULTIPROCESSOR / lanes;
  }

  @Override
  public long bytesOfAGroup() {
    return bytes(graph.errors() + 1, pieces + 1);
  }

  @Override
  public int iterationsInALaunch() {
    return SIZE_FOR_A_LANE_IN_A_LAUNCH * lanes / graph.size();
  }

  @Override
  public List<Object> ownArguments(Job job, int groups) {
    return List.of(
        firstPieces,
        job.scratch(marginalType(), (long) groups * graph.errors() + 1),
        job.scratch(ElementType.LONG, (long) groups * pieces + 1));
  }

  /** For each error, where its checks keep their messages to it. */
  private int[][] places(int[] firstPiece) {
    int[] seen = new int[graph.checks()];
    int[][] places = new int[graph.errors()][];
    for (int error = 0; error < places.length; error++) {
      places[error] = new int[graph.checksOf[error].length];
      for (int k = 0; k < places[error].length; k++) {
        int check = graph.checksOf[error][k];
        int edge = seen[check]++;
        places[error][k] = Long.SIZE * (firstPiece[check] + edge / PIECE) + edge % PIECE;
      }
    }
    return places;
  }

  private long bytes(long marginals, long pieceCount) {
    return marginals * graph.marginalBits / Byte.SIZE + pieceCount * Long.BYTES;
  }

  private ElementType<?> marginalType() {
    return graph.marginalBits == Short.SIZE ? ElementType.SHORT : ElementType.INT;
  }
}
