package io.kernelflux.stabilizer.internal.analysis;

import static io.kernelflux.ElementType.LONG;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Job;
import io.kernelflux.Kernel;
import io.kernelflux.Loop;
import io.kernelflux.stabilizer.internal.Counters;
import io.kernelflux.stabilizer.internal.DeviceRows;
import io.kernelflux.stabilizer.internal.PackedRows;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Symplectic Gram-Schmidt, as a loop with an iteration for each row. Once a row's iteration is over
 * it commutes with all but its partner, so later iterations need not look at it.
 */
public final class Pairing {
  private static final Kernel FIND = RowKernels.load("find-partner.kernel");
  private static final Kernel ISOLATE = RowKernels.load("isolate-pair.kernel");

  private final PackedRows rows;
  private final int[] partners;

  private Pairing(PackedRows rows, int[] partners) {
    this.rows = rows;
    this.partners = partners;
  }

  public static Supplier<Pairing> of(Job job, DeviceRows tableau) {
    int rows = tableau.rows();
    int words = tableau.sideWords();
    DeviceBuffer<long[]> packed = job.scratchUninitialized(LONG, tableau.words().length());
    job.copy(tableau.words(), 0, packed, 0, packed.length());
    DeviceBuffer<int[]> partners = Counters.filled(job, rows, rows);
    DeviceBuffer<int[]> taken = Counters.filled(job, rows, 0);
    job.loop(
        Loop.upTo(
            rows,
            FIND.over(rows).with(words, packed, taken, partners),
            ISOLATE.over(rows).with(rows, words, partners, taken, packed)));
    Supplier<long[]> letters = job.read(packed, 0, (int) packed.length());
    Supplier<int[]> found = job.read(partners, 0, rows);
    return () ->
        new Pairing(new PackedRows(tableau.qubits(), letters.get(), new int[rows]), found.get());
  }

  /** The earlier row of each pair, the latest pair first. */
  public PackedRows firsts() {
    return rows.select(latestFirst().toArray());
  }

  /** Their partners. */
  public PackedRows seconds() {
    return rows.select(latestFirst().map(row -> partners[row]).toArray());
  }

  /** The rows as they are now, with the identity in place of each that has a partner. */
  public PackedRows centre() {
    int length = 2 * PackedRows.wordsFor(rows.qubits());
    long[] words = rows.words().clone();
    paired().forEach(row -> Arrays.fill(words, row * length, (row + 1) * length, 0));
    return new PackedRows(rows.qubits(), words, new int[rows.rows()]);
  }

  /** The other rows, without the identity and exact repeats. */
  public PackedRows unpaired() {
    BitSet skipped = new BitSet();
    paired().forEach(skipped::set);
    int length = 2 * PackedRows.wordsFor(rows.qubits());
    Set<LongBuffer> seen = new HashSet<>(Set.of(LongBuffer.allocate(length)));
    for (int row = 0; row < rows.rows(); row++) {
      if (!skipped.get(row) && !seen.add(LongBuffer.wrap(rows.words(), row * length, length))) {
        skipped.set(row);
      }
    }
    return rows.select(IntStream.range(0, rows.rows()).filter(row -> !skipped.get(row)).toArray());
  }

  private IntStream paired() {
    return latestFirst().flatMap(row -> IntStream.of(row, partners[row]));
  }

  private IntStream latestFirst() {
    return IntStream.iterate(rows.rows() - 1, row -> row >= 0, row -> row - 1)
        .filter(row -> partners[row] < rows.rows());
  }
}
