package io.kernelflux.stabilizer.internal.elimination;

import io.kernelflux.Device;
import io.kernelflux.DeviceInfo;
import io.kernelflux.Kernel;
import io.kernelflux.internal.choice.Shape;
import io.kernelflux.internal.host.VectorSupport;
import io.kernelflux.stabilizer.internal.QubitOrder;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The elimination's kernels in one shape. Each is read when a form first needs it.
 *
 * @param inJava whether buffers are Java arrays, and vectors those of the Vector API
 */
record Kernels(Shape shape, boolean inJava) {
  // Offsets in the buffer of ranks.
  static final int RANK = 0;
  static final int PANELS_DONE = 1;

  /** Tiles begin here, on a cache line: G1 puts a large array's first element 16 bytes into one. */
  static final int FIRST_WORD_IN_JAVA = 6;

  /** Tables that serve only a panel's own 64 rows must be small. */
  private static final int BUILDING_TABLES = 16;

  private static final int WIDE_LANES = 256;
  private static final Map<List<?>, Kernel> LOADED = new ConcurrentHashMap<>();

  static Kernels of(Device device) {
    return new Kernels(Shape.of(device), device.info().type() == DeviceInfo.Type.JVM);
  }

  int lanes() {
    return shape == Shape.WIDE ? WIDE_LANES : 1;
  }

  Kernel load() {
    return shape == Shape.WIDE
        ? read("shared-rows.kernel", "load-tiles-wide.kernel")
        : read("load-tiles-serial.kernel");
  }

  Kernel find() {
    return shape == Shape.WIDE
        ? read(
            "search.kernel",
            "search-columns.kernel",
            "search-rows.kernel",
            "find-pivots-wide.kernel")
        : read("search.kernel", "find-pivots-serial.kernel");
  }

  Kernel build() {
    return shape == Shape.WIDE
        ? read("build-pivots-wide.kernel")
        : read(
            () -> BUILDING_TABLES, "multiply.kernel", "gram.kernel", "build-pivots-serial.kernel");
  }

  Kernel select() {
    return read("select-pivots.kernel");
  }

  Kernel apply() {
    return shape == Shape.WIDE
        ? read("apply-pivots-wide.kernel")
        : read(this::applyingTables, "multiply.kernel", "apply-pivots-serial.kernel");
  }

  Kernel orderColumns() {
    return read("order-columns.kernel");
  }

  Kernel shuffleColumns() {
    return read("shuffle-columns.kernel");
  }

  Kernel store() {
    return shape == Shape.WIDE
        ? read("shared-rows.kernel", "store-rows-wide.kernel")
        : read("store-rows-serial.kernel");
  }

  private Kernel read(String... files) {
    return read((IntSupplier) null, files);
  }

  private Kernel read(@Nullable IntSupplier tables, String... files) {
    return LOADED.computeIfAbsent(
        List.of(files[files.length - 1], shape, inJava),
        absent -> {
          Stream<String> all = Stream.concat(Stream.of("layout.kernel"), Stream.of(files));
          return Kernel.resource(Kernels.class, all.toArray(String[]::new))
              .withConstants(constants())
              .withConstants(tables == null ? Map.of() : Map.of("TABLES", tables.getAsInt()))
              .withLanes(lanes())
              .withFewestLanes(Math.min(lanes(), Scratch.PANEL))
              .withoutChecks();
        });
  }

  private Map<String, Integer> constants() {
    Map<String, Integer> constants = new TreeMap<>();
    constants.put("FIRST_WORD", inJava ? FIRST_WORD_IN_JAVA : 0);
    constants.put("RANK", RANK);
    constants.put("PANELS_DONE", PANELS_DONE);
    constants.put("NO_END", QubitOrder.NO_END);
    for (Sweep sweep : Sweep.values()) {
      constants.put(sweep.name(), sweep.code());
    }
    return constants;
  }

  /**
   * Eight tables of eight pivots need the fewest lookups. Where a lookup takes few instructions,
   * ten tables are as fast, since more of them stays in the first-level cache, and they fill in
   * half the time.
   */
  private int applyingTables() {
    return inJava && VectorSupport.words() < 4 ? 8 : 10;
  }
}
