package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.GroupFunction;
import io.kernelflux.Job;
import io.kernelflux.Kernel;
import io.kernelflux.Launch;
import io.kernelflux.Loop;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Progress;
import io.kernelflux.stabilizer.Ranks;
import io.kernelflux.stabilizer.internal.DeviceRows;
import io.kernelflux.stabilizer.internal.PackedRows;
import java.util.function.Supplier;

/** The standard form as a loop with one iteration for each panel, and that loop's scratch. */
public final class Elimination {
  /** Kernels index the tiles with an int. */
  private static final long MAX_TILES_LENGTH = Integer.MAX_VALUE - 8;

  private static final Kernel LOAD = kernel("load-tiles.kernel", LoadTiles::run);
  private static final Kernel FIND = kernel("find-pivots.kernel", FindPivots::run);
  private static final Kernel BUILD = kernel("build-pivots.kernel", BuildPivots::run);
  private static final Kernel SELECT = kernel("select-pivots.kernel", SelectPivots::run);
  private static final Kernel APPLY = kernel("apply-pivots.kernel", ApplyPivots::run);
  private static final Kernel CATCH_UP = APPLY.withJavaTwin(ApplyPivots::finish);
  private static final Kernel STORE = kernel("store-rows.kernel", StoreRows::run);

  private final int panels;
  private final int highestRank;
  private final DeviceBuffer<int[]> ranks;
  private final Loop loop;

  /** Takes scratch from the job, and adds no step to it. */
  public Elimination(Job job, DeviceRows tableau, CanonicalOptions options) {
    this(
        job,
        tableau,
        options,
        Geometry.of(tableau.words().device().info(), tableau.rows(), tilesFor(tableau.qubits())));
  }

  Elimination(Job job, DeviceRows tableau, CanonicalOptions options, Geometry groups) {
    int rows = tableau.rows();
    int words = PackedRows.wordsFor(tableau.qubits());
    int withPhases = options.phases() ? 1 : 0;
    int depth = groups.backlogDepth();
    Lengths lengths = new Lengths(rows, tilesFor(tableau.qubits()), depth);
    requireIndexable(lengths.tiles());
    panels = 2 * words;
    highestRank = Math.min(rows, 2 * tableau.qubits());

    job.name("a canonicalization");
    ranks = job.scratch(INT, Layout.RANKS_LENGTH);
    var tiles = job.scratch(LONG, lengths.tiles());
    var exponents = job.scratch(INT, Exponents.length(rows));
    var order = job.scratch(INT, rows);
    var pivots = job.scratch(INT, Layout.PIVOTS_LENGTH);
    var pivotBits = job.scratch(LONG, Layout.PIVOT_BITS_LENGTH);
    var pivotTiles = job.scratch(LONG, lengths.pivotTiles());
    var occupied = job.scratch(LONG, lengths.occupied());
    var masks = job.scratch(LONG, lengths.masks());
    var spares = job.scratch(LONG, rows);
    var places = job.scratch(INT, rows);

    Launch load =
        LOAD.groups(groups.overRows())
            .with(
                rows,
                words,
                tableau.words(),
                tableau.phases(),
                tiles,
                exponents,
                order,
                ranks,
                pivots);
    Launch find =
        FIND.groups(1)
            .with(rows, words, tiles, exponents, order, ranks, pivots, pivotBits, spares, places);
    Launch build =
        BUILD
            .groups(groups.overTiles())
            .with(rows, words, withPhases, tiles, masks, pivots, pivotBits, pivotTiles, occupied);
    Launch select =
        SELECT
            .groups(groups.overRows())
            .with(rows, words, withPhases, tiles, pivots, pivotBits, masks, exponents);
    Object[] applied = {
      rows, words, withPhases, pivots, pivotTiles, occupied, masks, tiles, exponents
    };
    Launch apply = APPLY.groups(groups.overTableau()).with(applied);
    Launch catchUp = CATCH_UP.groups(depth > 1 ? groups.overTableau() : 0).with(applied);
    Launch store =
        STORE
            .groups(groups.overRows())
            .with(
                rows,
                words,
                withPhases,
                tiles,
                exponents,
                order,
                tableau.words(),
                tableau.phases());
    loop =
        Loop.upTo(panels, find, build, select, apply)
            .withPrologue(load)
            .withEpilogue(catchUp, store)
            .withStrategy(options.strategy());
  }

  /** At least the scratch that the loop takes for a tableau of this shape. */
  public static long scratchBytes(DeviceInfo device, int rows, int qubits) {
    int tiles = tilesFor(qubits);
    return new Lengths(rows, tiles, Geometry.of(device, rows, tiles).backlogDepth()).bytes();
  }

  public Loop loop() {
    return loop;
  }

  /** The buffer to watch for {@link #progress}. */
  public DeviceBuffer<int[]> ranks() {
    return ranks;
  }

  /**
   * The loop ends when either the pivots or the panels run out, so the nearer of the two counts.
   */
  public Progress progress(int[] watched) {
    double byRank = watched[Layout.RANK] / (highestRank + 1.0);
    double byPanel = watched[Layout.PANELS_DONE] / (panels + 1.0);
    return new Progress(Math.max(byRank, byPanel), decode(watched));
  }

  public Supplier<Ranks> readRanks(Job job) {
    Supplier<int[]> values = job.read(ranks, 0, Layout.RANKS_LENGTH);
    return () -> decode(values.get());
  }

  private static int tilesFor(int qubits) {
    return Layout.tilesFor(PackedRows.wordsFor(qubits));
  }

  private static Ranks decode(int[] values) {
    return new Ranks(values[Layout.X_RANK], values[Layout.RANK]);
  }

  private static void requireIndexable(long length) {
    if (length > MAX_TILES_LENGTH) {
      throw new DeviceMemoryException(
          "Its working copy needs %d MiB, but the limit on any device is 16 GiB."
              .formatted((length * Long.BYTES) >> 20));
    }
  }

  private static Kernel kernel(String file, GroupFunction twin) {
    return Kernel.resource(Elimination.class, "layout.kernel", file)
        .withConstants(Layout.KERNEL_CONSTANTS)
        .withLanes(Geometry.LANES)
        .withJavaTwin(twin);
  }
}
