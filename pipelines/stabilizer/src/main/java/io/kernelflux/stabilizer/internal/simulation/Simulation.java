package io.kernelflux.stabilizer.internal.simulation;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;

import io.kernelflux.ConstantArray;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceException;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.Job;
import io.kernelflux.Kernel;
import io.kernelflux.Launch;
import io.kernelflux.Loop;
import io.kernelflux.internal.choice.Shape;
import io.kernelflux.internal.host.Heap;
import io.kernelflux.stabilizer.internal.DeviceRows;
import io.kernelflux.stabilizer.internal.PackedRows;
import io.kernelflux.stabilizer.internal.simulation.Kernels.Frames;
import io.kernelflux.stabilizer.internal.simulation.Kernels.Serial;
import io.kernelflux.stabilizer.internal.simulation.Kernels.Wide;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Program} as one loop over a working copy. Each iteration plans a bounded amount of work,
 * runs those gates in one launch, and then the measurements that follow them. The copy replaces the
 * tableau only if the program has ended, so a cancel changes nothing. Noise and feedback take a
 * second loop; see {@link Frame}.
 *
 * <p>In the serial shape, one lane makes all of an iteration's random measurements. That would
 * leave a GPU idle, so in the wide shape the whole device makes one, and the iteration's
 * measurements are looked at again until none is random.
 */
public final class Simulation {
  /** Gates times bands in an iteration: a millisecond or two of one core. */
  private static final int GATE_WORK = 1 << 18;

  /** Measurements times the copy's words in an iteration, of which few touch them all. */
  private static final int MEASUREMENT_WORK = 1 << 25;

  /** Measurements in a wide iteration, which searches them all for each random one. */
  private static final int WIDE_MEASUREMENTS = 1024;

  /** About as many indices as a large GPU runs at once. */
  private static final int GPU_INDICES = 1 << 17;

  private static final int LOADING = 0;
  private static final int STORING = 1;

  private final Job job;
  private final DeviceRows tableau;
  private final Program program;
  private final boolean measures;
  private final boolean wide;
  private final int qubits;
  private final int rowWords;

  /** The words of rows and destabilizers together. */
  private final int words;

  private final int bands;
  private final DeviceBuffer<long[]> columns;
  private final ConstantArray<int[]> operations;
  private final DeviceBuffer<int[]> cursor;
  private final DeviceBuffer<int[]> agenda;

  /** For each qubit, its latest outcome. */
  private final DeviceBuffer<int[]> latest;

  private Simulation(Job job, DeviceRows tableau, Program program) {
    this.job = job;
    this.tableau = tableau;
    this.program = program;
    measures = program.widestMeasurement > 0;
    wide = Shape.of(job.device()) == Shape.WIDE;
    qubits = tableau.qubits();
    rowWords = PackedRows.wordsFor(tableau.rows());
    words = measures ? 2 * rowWords : rowWords;
    bands = Layout.bandsFor(words);
    columns = job.scratch(LONG, indexable(Layout.columnsLength(qubits, bands)));
    operations = program.operations;
    cursor = zeros(Layout.CURSOR_LENGTH);
    agenda = zeros(Layout.LAYERS + 2 * Layout.MAX_LAYERS);
    latest = zeros(measures ? qubits : 1);
  }

  /** Adds the steps that make the state |0...0> in scratch. */
  public static DeviceRows zeroState(Job job, int qubits) {
    int words = PackedRows.wordsFor(qubits);
    var packed = job.scratch(LONG, 2L * words * qubits);
    var phases = job.scratchUninitialized(INT, qubits);
    job.launch(Kernels.ZERO_STATE.over(qubits).with(words, packed, phases));
    return new DeviceRows(qubits, packed, phases);
  }

  /**
   * Adds the steps that run a program. If it measures or resets, the tableau must be a pure state
   * in standard form.
   *
   * @param key from {@link Coins#key}
   * @return the outcomes, 32 to an int
   */
  public static Supplier<int[]> run(
      Job job, DeviceRows tableau, Program program, long key, @Nullable DoubleConsumer progress) {
    return new Simulation(job, tableau, program).run(key, progress);
  }

  private Supplier<int[]> run(long key, @Nullable DoubleConsumer progress) {
    int recordLength = (program.source.measurements() + Integer.SIZE - 1) / Integer.SIZE;
    requireHeapForRecord((long) recordLength * Integer.BYTES);
    DeviceBuffer<int[]> record = zeros(recordLength);
    long affordable = wide ? WIDE_MEASUREMENTS : MEASUREMENT_WORK / columns.length() + 1;
    int measurementsAtOnce = (int) Math.min(program.widestMeasurement, affordable);

    List<Launch> phases = new ArrayList<>(List.of(plan(measurementsAtOnce), gates()));
    if (measures) {
      job.launch(
          Kernels.DESTABILIZE
              .over(tableau.rows())
              .with(qubits, rowWords, tableau.words(), columns));
      phases.addAll(wide ? collapseFirst(key, measurementsAtOnce) : List.of(collapseAll(key)));
      phases.addAll(readOutcomes(measurementsAtOnce, record));
    }
    Loop layers =
        Loop.upTo(Integer.MAX_VALUE, phases.toArray(Launch[]::new))
            .withPrologue(transpose(LOADING, cursor), convertPhases(LOADING, cursor));
    Frame frame = program.frame;
    if (frame == null) {
      Loop whole = layers.withEpilogue(transpose(STORING, cursor), convertPhases(STORING, cursor));
      runToEnd(whole, cursor, program.work, progress);
    } else {
      runToEnd(layers, cursor, program.work, half(0, progress));
      carry(frame, key, record, half(1, progress));
    }
    return job.read(record, 0, recordLength);
  }

  /** Adds the loop that corrects the outcomes and the signs, and then stores the copy. */
  private void carry(
      Frame frame, long key, DeviceBuffer<int[]> record, @Nullable DoubleConsumer progress) {
    int frameQubits = program.source.qubits();
    DeviceBuffer<int[]> letters = zeros(frameQubits + 1);
    DeviceBuffer<int[]> place = zeros(Layout.CURSOR_LENGTH);
    var registers = job.scratch(LONG, Frame.REGISTERS + (long) program.source.depth());
    int stepCount = frame.steps().length() / Program.STEP_LENGTH;
    Launch carry =
        Frames.CARRY
            .over(1)
            .with(
                stepCount,
                Coins.noiseKey(key),
                frame.steps(),
                frame.odds(),
                registers,
                letters,
                record,
                place);
    Loop loop =
        Loop.upTo(Integer.MAX_VALUE, carry)
            .withEpilogue(
                Frames.APPLY.over(rowWords).with(qubits, frameQubits, letters, columns),
                transpose(STORING, place),
                convertPhases(STORING, place));
    runToEnd(loop, place, frame.work(), progress);
  }

  private void runToEnd(
      Loop loop, DeviceBuffer<int[]> place, double work, @Nullable DoubleConsumer progress) {
    Loop.Outcome ending =
        progress == null
            ? job.loop(loop)
            : job.loop(loop, place, watched -> progress.accept(fraction(watched, work)));
    job.check(
        () -> {
          if (!ending.stopped()) {
            throw new DeviceException(
                "The circuit had not ended after 2^31 rounds of launches. Apply it in parts.");
          }
        });
  }

  private static double fraction(int[] watched, double work) {
    long done = (long) watched[Layout.WORK_HIGH] << Layout.LOW_WORK_BITS | watched[Layout.WORK_LOW];
    return watched[Layout.FINISHED] != 0 ? 1 : done / Math.max(1, work);
  }

  private static @Nullable DoubleConsumer half(int which, @Nullable DoubleConsumer whole) {
    return whole == null ? null : fraction -> whole.accept((which + fraction) / 2);
  }

  private Launch plan(int measurementsAtOnce) {
    var passesLeft = job.scratch(LONG, program.source.depth());
    int stepCount = program.steps.length() / Program.STEP_LENGTH;
    return Kernels.PLAN
        .over(1)
        .with(
            stepCount,
            GATE_WORK / bands,
            measurementsAtOnce,
            program.steps,
            passesLeft,
            cursor,
            agenda);
  }

  private Launch gates() {
    int strips = (words + Layout.STRIP_WORDS - 1) / Layout.STRIP_WORDS;
    Kernel.Grid grid = wide ? Wide.APPLY_GATES.groups(strips) : Serial.APPLY_GATES.groups(bands);
    return grid.with(qubits, operations, agenda, latest, columns);
  }

  /** Makes all of an iteration's random measurements. */
  private Launch collapseAll(long key) {
    var support = job.scratchUninitialized(INT, qubits);
    var letters = job.scratchUninitialized(INT, qubits);
    return Serial.COLLAPSE
        .groups(1)
        .with(qubits, rowWords, key, operations, agenda, columns, support, letters);
  }

  /** Makes the first of an iteration's random measurements. */
  private List<Launch> collapseFirst(long key, int measurementsAtOnce) {
    var targets = job.scratch(LONG, words);
    var flips = zeros(2 * words);
    var letters = job.scratch(INT, qubits);
    int sharers = Math.min(qubits / 4, GPU_INDICES / words) + 1;
    return List.of(
        Wide.FIND_RANDOM
            .over((long) measurementsAtOnce * rowWords)
            .with(qubits, rowWords, operations, columns, agenda),
        Wide.TAKE_PIVOT
            .over(qubits + 1L)
            .with(qubits, rowWords, key, operations, agenda, columns, targets, letters),
        Wide.MULTIPLY_TARGETS
            .over((long) sharers * words)
            .with(qubits, words, sharers, agenda, targets, letters, columns, flips),
        Wide.SETTLE_TARGETS.over(words).with(qubits, targets, agenda, cursor, columns, flips));
  }

  private List<Launch> readOutcomes(int measurementsAtOnce, DeviceBuffer<int[]> record) {
    long areas = (long) Layout.bandsFor(rowWords) * PackedRows.wordsFor(qubits);
    var rowsWithX = job.scratch(LONG, areas * Layout.BAND_WORDS);
    var rowsWithZ = job.scratch(LONG, areas * Layout.BAND_WORDS);
    return List.of(
        Kernels.SURVEY.over(areas).with(qubits, rowWords, agenda, columns, rowsWithX, rowsWithZ),
        Kernels.READ_OUTCOMES
            .over(measurementsAtOnce)
            .with(
                qubits,
                rowWords,
                operations,
                agenda,
                columns,
                rowsWithX,
                rowsWithZ,
                latest,
                record));
  }

  private Launch transpose(int direction, DeviceBuffer<int[]> place) {
    return Kernels.TRANSPOSE
        .over(2L * PackedRows.wordsFor(qubits) * rowWords)
        .with(direction, tableau.rows(), qubits, place, tableau.words(), columns);
  }

  private Launch convertPhases(int direction, DeviceBuffer<int[]> place) {
    return Kernels.CONVERT_PHASES
        .over(rowWords)
        .with(direction, tableau.rows(), qubits, place, tableau.phases(), columns);
  }

  private DeviceBuffer<int[]> zeros(int length) {
    return job.scratch(INT, length);
  }

  private static long indexable(long length) {
    if (length > Heap.MAX_ARRAY_LENGTH) {
      throw new DeviceMemoryException(
          "A circuit's working copy of it needs %s MiB, but the limit on any device is 16 GiB."
              .formatted((length * Long.BYTES) >> 20));
    }
    return length;
  }

  private static void requireHeapForRecord(long bytes) {
    // The JVM device keeps its own copy in the heap too.
    if (!Heap.hasRoomFor(2 * bytes)) {
      throw new IllegalArgumentException(
          "The circuit's outcomes take " + Heap.lackOfRoomFor(2 * bytes));
    }
  }
}
