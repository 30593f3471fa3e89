package io.kernelflux.stabilizer.internal.batch;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;

import io.kernelflux.ConstantArray;
import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.ElementType;
import io.kernelflux.Job;
import io.kernelflux.Kernel;
import io.kernelflux.internal.choice.Shape;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Form;
import io.kernelflux.stabilizer.internal.DeviceRows;
import io.kernelflux.stabilizer.internal.PackedRows;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Small tableaux of any shapes, end to end in shared buffers.
 *
 * <table>
 *   <caption>What a buffer holds for each tableau</caption>
 *   <tr><td>shapes<td>its rows, its qubits, and where it starts in the other buffers
 *   <tr><td>words, phases<td>its {@link PackedRows}
 *   <tr><td>pivots<td>a slot for each row: the pivots' columns, and then {@link #NO_PIVOT}
 * </table>
 */
public final class Batch {
  /** The most rows, and the most qubits, of one group. That takes 25 KiB of group memory. */
  public static final int MAX_SIDE = 256;

  /** Up to here, one lane is faster than the loop over panels, which has to fill tables. */
  private static final int MAX_SIDE_ALONE = 192;

  private static final int ROWS = 0;
  private static final int QUBITS = 1;
  private static final int FIRST_WORD = 2;
  private static final int FIRST_ROW = 3;
  private static final int SHAPE_LENGTH = 4;
  private static final int NO_PIVOT = -1;

  /** The kernel knows a form by its index here. */
  private static final List<Form> FORMS = List.of(Form.values());

  private static final Kernel REDUCE =
      Kernel.resource(Batch.class, "reduce-batch.kernel")
          .withConstants(
              Map.of(
                  "MAX_SIDE", MAX_SIDE,
                  "ROWS", ROWS,
                  "QUBITS", QUBITS,
                  "FIRST_WORD", FIRST_WORD,
                  "FIRST_ROW", FIRST_ROW,
                  "SHAPE_LENGTH", SHAPE_LENGTH,
                  "NO_PIVOT", NO_PIVOT))
          .withConstants(
              Map.of(
                  "STANDARD", FORMS.indexOf(Form.STANDARD),
                  "RREF", FORMS.indexOf(Form.RREF),
                  "GOTTESMAN", FORMS.indexOf(Form.GOTTESMAN),
                  "CLIPPED", FORMS.indexOf(Form.CLIPPED)))
          .withoutChecks();
  private static final Kernel SERIAL = REDUCE.withLanes(1);
  private static final Kernel WIDE = REDUCE.withLanes(64).withFewestLanes(1);

  private static final ConstantArray<int[]> UNREAD = ConstantArray.of(INT, new int[1]);

  /** How the kernel learns its tableaux' sizes. One alone spares its job a buffer and a write. */
  private record Sizes(int tableaux, int soleRows, int soleQubits, Object shapes) {
    static Sizes of(DeviceRows alone) {
      return new Sizes(1, alone.rows(), alone.qubits(), UNREAD);
    }

    static Sizes listedIn(DeviceBuffer<int[]> shapes) {
      return new Sizes((int) shapes.length() / SHAPE_LENGTH, -1, -1, shapes);
    }
  }

  private final List<PackedRows> tableaux;
  private final int[] shapes;
  private final long[] words;
  private final int[] phases;

  /** Each tableau must {@linkplain #fitsAGroup fit a group}. */
  public Batch(List<PackedRows> tableaux) {
    this.tableaux = tableaux;
    shapes = new int[SHAPE_LENGTH * tableaux.size()];
    words = new long[tableaux.stream().mapToInt(tableau -> tableau.words().length).sum()];
    phases = new int[tableaux.stream().mapToInt(PackedRows::rows).sum()];
    for (int i = 0, word = 0, row = 0; i < tableaux.size(); i++) {
      PackedRows tableau = tableaux.get(i);
      shapes[SHAPE_LENGTH * i + ROWS] = tableau.rows();
      shapes[SHAPE_LENGTH * i + QUBITS] = tableau.qubits();
      shapes[SHAPE_LENGTH * i + FIRST_WORD] = word;
      shapes[SHAPE_LENGTH * i + FIRST_ROW] = row;
      System.arraycopy(tableau.words(), 0, words, word, tableau.words().length);
      System.arraycopy(tableau.phases(), 0, phases, row, tableau.rows());
      word += tableau.words().length;
      row += tableau.rows();
    }
  }

  public static boolean fitsAGroup(PackedRows tableau) {
    return tableau.rows() > 0 && tableau.rows() <= MAX_SIDE && tableau.qubits() <= MAX_SIDE;
  }

  /** The device memory that a tableau adds to a batch. */
  public static long bytes(PackedRows tableau) {
    return (long) Long.BYTES * tableau.words().length
        + Integer.BYTES * (2L * tableau.rows() + SHAPE_LENGTH);
  }

  /** At most the device memory that a batch takes beside that of its tableaux. */
  public static long sharedBytes(CanonicalOptions options) {
    return Integer.BYTES * (1L + options.qubits().map(all -> all.length).orElse(0));
  }

  /**
   * Adds the steps that reduce every tableau, in one launch.
   *
   * @param options whose qubits, if they list any, every tableau must have
   * @param result makes a value of one tableau's reduced rows and its pivots' columns
   */
  public <T> Supplier<List<T>> reduce(
      Job job, CanonicalOptions options, BiFunction<PackedRows, int[], T> result) {
    var deviceWords = scratchCopy(job, LONG, words, words.length);
    var devicePhases = scratchCopy(job, INT, phases, phases.length);
    Sizes sizes = Sizes.listedIn(scratchCopy(job, INT, shapes, shapes.length));
    Supplier<int[]> columns = launch(job, options, sizes, deviceWords, devicePhases);
    Supplier<long[]> newWords = job.read(deviceWords, 0, words.length);
    Supplier<int[]> newPhases = job.read(devicePhases, 0, phases.length);
    return () ->
        IntStream.range(0, tableaux.size())
            .mapToObj(
                i ->
                    result.apply(
                        rowsOf(i, newWords.get(), newPhases.get()), pivotsOf(i, columns.get())))
            .toList();
  }

  /** Whether a tableau is reduced soonest as a batch of one. A GPU would leave most lanes idle. */
  public static boolean suitsAlone(Device device, DeviceRows tableau) {
    return Math.max(tableau.rows(), tableau.qubits()) <= MAX_SIDE_ALONE
        && Shape.of(device) == Shape.SERIAL;
  }

  /** Adds the launch that reduces such a tableau in place, and gives its pivots' columns. */
  public static Supplier<int[]> reduceAlone(Job job, CanonicalOptions options, DeviceRows tableau) {
    Supplier<int[]> columns =
        launch(job, options, Sizes.of(tableau), tableau.words(), tableau.phases());
    return () -> pivotsIn(columns.get(), 0, tableau.rows());
  }

  private static Supplier<int[]> launch(
      Job job,
      CanonicalOptions options,
      Sizes sizes,
      DeviceBuffer<long[]> words,
      DeviceBuffer<int[]> phases) {
    int[] listed =
        options.qubits().map(all -> Arrays.stream(all).distinct().toArray()).orElse(null);
    var pivots = job.scratchUninitialized(INT, phases.length());
    Kernel reduce = Shape.of(job.device()) == Shape.WIDE ? WIDE : SERIAL;
    job.launch(
        reduce
            .groups(sizes.tableaux)
            .with(
                FORMS.indexOf(options.form()),
                options.phases() ? 1 : 0,
                listed == null ? -1 : listed.length,
                listed == null ? UNREAD : scratchCopy(job, INT, listed, listed.length),
                sizes.soleRows,
                sizes.soleQubits,
                sizes.shapes,
                words,
                phases,
                pivots));
    return job.read(pivots, 0, (int) phases.length());
  }

  private PackedRows rowsOf(int index, long[] allWords, int[] allPhases) {
    PackedRows input = tableaux.get(index);
    int word = shapes[SHAPE_LENGTH * index + FIRST_WORD];
    int row = shapes[SHAPE_LENGTH * index + FIRST_ROW];
    return new PackedRows(
        input.qubits(),
        Arrays.copyOfRange(allWords, word, word + input.words().length),
        Arrays.copyOfRange(allPhases, row, row + input.rows()));
  }

  private int[] pivotsOf(int index, int[] columns) {
    int start = shapes[SHAPE_LENGTH * index + FIRST_ROW];
    return pivotsIn(columns, start, tableaux.get(index).rows());
  }

  private static int[] pivotsIn(int[] columns, int start, int rows) {
    int end = start + rows;
    while (end > start && columns[end - 1] == NO_PIVOT) {
      end--;
    }
    return Arrays.copyOfRange(columns, start, end);
  }

  private static <A> DeviceBuffer<A> scratchCopy(
      Job job, ElementType<A> type, A values, int length) {
    DeviceBuffer<A> copy = job.scratchUninitialized(type, length);
    job.writeWithoutCopy(copy, 0, values);
    return copy;
  }
}
