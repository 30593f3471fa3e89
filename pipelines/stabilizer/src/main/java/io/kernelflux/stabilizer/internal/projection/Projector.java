package io.kernelflux.stabilizer.internal.projection;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Job;
import io.kernelflux.Kernel;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Projection;
import io.kernelflux.stabilizer.internal.Counters;
import io.kernelflux.stabilizer.internal.DeviceRows;
import io.kernelflux.stabilizer.internal.PackedRows;
import io.kernelflux.stabilizer.internal.elimination.Elimination;
import java.util.OptionalInt;
import java.util.function.Supplier;

/** The steps of a job that hold one Pauli against a tableau of the same width. */
public final class Projector {
  private static final Kernel FIND = kernel("find-anticommuting.kernel");
  private static final Kernel MULTIPLY = kernel("multiply-anticommuting.kernel");
  private static final Kernel REPLACE = kernel("replace-row.kernel");
  private static final Kernel CHOOSE = kernel("choose-factors.kernel");
  private static final Kernel DIVIDE = kernel("divide-out.kernel");

  private final Job job;
  private final DeviceRows tableau;
  private final DeviceBuffer<long[]> letters;
  private final int phase;
  private final int rows;
  private final int words;

  /** For each row, whether it takes part. */
  private final DeviceBuffer<int[]> marks;

  public Projector(Job job, DeviceRows tableau, PackedRows pauli) {
    this.job = job;
    this.tableau = tableau;
    phase = pauli.phases()[0];
    rows = tableau.rows();
    words = PackedRows.wordsFor(tableau.qubits());
    marks = job.scratch(INT, rows);
    letters = job.scratch(LONG, 2L * words);
    job.writeWithoutCopy(letters, 0, pauli.words());
  }

  /** Gives the first row that anticommutes with the Pauli. */
  public Supplier<OptionalInt> findAnticommuting() {
    return readRow(markAnticommuting());
  }

  /** Also multiplies that row into the others that do, and puts the Pauli in its place. */
  public Supplier<OptionalInt> replaceAnticommuting() {
    DeviceBuffer<int[]> first = markAnticommuting();
    job.launch(MULTIPLY.over(rows).with(words, marks, first, tableau.words(), tableau.phases()));
    job.launch(
        REPLACE
            .over(2L * words)
            .with(rows, words, phase, letters, first, tableau.words(), tableau.phases()));
    return readRow(first);
  }

  /** Puts the tableau in standard form, and looks for a commuting Pauli in its group. */
  public Supplier<Projection> reduce() {
    return reduceInto(tableau);
  }

  /** The same, in a copy that ends with the job. */
  public Supplier<Projection> reduceCopy() {
    return reduceInto(DeviceRows.scratch(job, rows, tableau.qubits()));
  }

  private Supplier<Projection> reduceInto(DeviceRows form) {
    Supplier<int[]> pivots =
        new Elimination(job, tableau, CanonicalOptions.defaults()).reduce(tableau, form, null);

    DeviceBuffer<int[]> power = Counters.filled(job, 1, phase);
    DeviceBuffer<int[]> leftOver = Counters.filled(job, 1, 0);
    job.launch(CHOOSE.over(rows).with(words, letters, form.words(), form.phases(), marks, power));
    job.launch(DIVIDE.over(words).with(rows, words, letters, form.words(), marks, power, leftOver));
    Supplier<int[]> k = job.read(power, 0, 1);
    Supplier<int[]> outside = job.read(leftOver, 0, 1);
    return () ->
        outside.get()[0] == 0
            ? new Projection.InGroup(k.get()[0] & 3)
            : new Projection.Independent(pivots.get().length);
  }

  private DeviceBuffer<int[]> markAnticommuting() {
    DeviceBuffer<int[]> first = Counters.filled(job, 1, rows);
    job.launch(FIND.over(rows).with(words, letters, tableau.words(), marks, first));
    return first;
  }

  private Supplier<OptionalInt> readRow(DeviceBuffer<int[]> first) {
    Supplier<int[]> row = job.read(first, 0, 1);
    return () -> row.get()[0] < rows ? OptionalInt.of(row.get()[0]) : OptionalInt.empty();
  }

  private static Kernel kernel(String file) {
    return Kernel.resource(Projector.class, "product.kernel", file).withoutChecks();
  }
}
