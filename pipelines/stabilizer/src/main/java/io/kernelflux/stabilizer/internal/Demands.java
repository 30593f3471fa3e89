package io.kernelflux.stabilizer.internal;

import io.kernelflux.Demand;

/**
 * What the pipeline's jobs ask of a device, for {@code auto}. All its speeds are here. The JVM
 * device's are from one Zen 3 core; a GPU's are estimates.
 */
public final class Demands {
  /** To add a pivot to one letter. A dense state of 10,000 qubits has 10^12 such updates. */
  private static final double CORE_SECONDS_PER_UPDATE = 0.45e-12;

  private static final double GPU_SECONDS_PER_UPDATE = 2.5e-15;

  /** To search one row in one panel, and to choose its multipliers. */
  private static final double CORE_SECONDS_PER_ROW_OF_PANEL = 4e-9;

  /** Each panel has a serial search for pivots, which a GPU cannot hide. */
  private static final double GPU_SECONDS_PER_PANEL = 35e-6;

  /** To apply a gate or a measurement to one row. */
  private static final double CORE_SECONDS_PER_ROW_OF_GATE = 3e-11;

  /** The circuit's loop has so many phases for each layer of measurements. */
  private static final int LAUNCHES_PER_MEASURED_LAYER = 5;

  /** The working copy pads each row to a multiple of this many qubits. */
  private static final int TILE_QUBITS = 512;

  /** Bounds on the elimination's small buffers. */
  private static final long SCRATCH_BYTES_PER_ROW = 96;

  private static final long FIXED_SCRATCH_BYTES = 16 << 10;

  /** The pivot rows are at most this many, and never more than the tableau's. */
  private static final int MOST_PIVOT_ROWS = 512;

  /** A circuit's working copy pads the rows to a multiple of this. */
  private static final int BAND_ROWS = 512;

  private Demands() {}

  /** A dense tableau's, which no other of its shape exceeds by much. */
  public static Demand toCanonicalize(int rows, int qubits) {
    double panels = 2.0 * PackedRows.wordsFor(qubits);
    double updates = Math.min(rows, 2.0 * qubits) * rows * padded(qubits);
    Demand time =
        Demand.of(
            updates * CORE_SECONDS_PER_UPDATE + panels * rows * CORE_SECONDS_PER_ROW_OF_PANEL,
            updates * GPU_SECONDS_PER_UPDATE + panels * GPU_SECONDS_PER_PANEL);
    return holding(time, rows, qubits);
  }

  /** The counts are as run, with repeats. */
  public static Demand toSimulate(int qubits, double operations, double measuredLayers) {
    boolean measures = measuredLayers > 0;
    double rowsOfGates = operations * padded(qubits) * (measures ? 2 : 1);
    Demand time =
        Demand.ofLaunches(
            rowsOfGates * CORE_SECONDS_PER_ROW_OF_GATE,
            measuredLayers * LAUNCHES_PER_MEASURED_LAYER);
    // Destabilizers take as much room as half as many rows again, in both copies.
    return holding(time, (measures ? qubits + qubits / 2 : qubits) + BAND_ROWS / 2, qubits);
  }

  /** Adds a tableau that goes to the device and back, and an upper bound on the memory. */
  private static Demand holding(Demand time, int rows, int qubits) {
    long packed = 2L * Long.BYTES * PackedRows.wordsFor(qubits) * rows;
    long workingCopy = 2 * padded(qubits) * rows / Byte.SIZE;
    // A 64th more and two rows' worth say which lines are present, and which columns have pivots.
    long furtherRows = Math.min(rows, MOST_PIVOT_ROWS) + rows / 64L + 2;
    long scratch =
        FIXED_SCRATCH_BYTES + SCRATCH_BYTES_PER_ROW * rows + furtherRows * padded(qubits) / 4;
    return time.transferring(2.0 * packed).taking(packed + workingCopy + scratch, workingCopy);
  }

  private static long padded(int qubits) {
    return (qubits + TILE_QUBITS - 1L) / TILE_QUBITS * TILE_QUBITS;
  }
}
