package io.kernelflux.tensor.internal.kernel;

import static io.kernelflux.tensor.internal.kernel.TwinTable.NONE;
import static io.kernelflux.tensor.internal.kernel.TwinTable.QUADS_ACROSS;
import static io.kernelflux.tensor.internal.kernel.TwinTable.QUADS_SOURCE_RUNS;
import static io.kernelflux.tensor.internal.kernel.TwinTable.QUADS_TARGET_RUNS;

import io.kernelflux.internal.host.VectorSupport;
import org.jspecify.annotations.Nullable;

/** Sets up the loops for one tile's quads after another's. */
final class Quads {
  /** Looks for the Vector API only once a tensor is large enough to have quads. */
  private static final class Vectors {
    static final boolean USABLE = VectorSupport.isCompiled() && VectorQuadSums.hasVectorUnit();
  }

  private final int[] plan;
  private final Storage source;
  private final Storage target;
  private final Pattern from;
  private final Pattern to;
  private final TurnedQuadSums turned;
  private @Nullable QuadSums straight;

  Quads(int[] plan, Storage source, Storage target) {
    this.plan = plan;
    this.source = source;
    this.target = target;
    from = new Pattern(plan, 1, true);
    to = new Pattern(plan, 1, true);
    turned = new TurnedQuadSums(source, target, from, to);
  }

  /** Returns null if the tile has no quads, or if summing it in rows is as fast. */
  @Nullable QuadSums sumsFor(Tile tile) {
    int quads = tile.quads();
    if (quads == NONE || tile.staged == 0) {
      return null;
    }
    from.read(plan[quads + QUADS_SOURCE_RUNS]);
    to.read(plan[quads + QUADS_TARGET_RUNS]);
    if (plan[quads + QUADS_ACROSS] > 1) {
      turned.moveTo(plan, quads);
      return turned;
    }
    if (straight == null && !source.single && Vectors.USABLE) {
      straight = new VectorQuadSums(source.doubles, target.doubles, from, to);
    }
    return straight;
  }
}
