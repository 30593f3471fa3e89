package io.kernelflux.stabilizer.internal.analysis;

import static io.kernelflux.ElementType.LONG;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Job;
import io.kernelflux.Kernel;
import io.kernelflux.stabilizer.internal.Counters;
import io.kernelflux.stabilizer.internal.DeviceRows;
import io.kernelflux.stabilizer.internal.PackedRows;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/**
 * Finds rows that anticommute, in linear time (Freivalds' check). A row that anticommutes with any
 * other does so with half of all products of rows, so 64 fresh random products miss it with a
 * probability of 2^-64. A pair that is reported is certain. Up to 64 rows are their own probes.
 */
public final class Commutation {
  private static final int PROBES = Long.SIZE;

  private static final Kernel MIX = RowKernels.load("mix-probes.kernel");
  private static final Kernel MEET = RowKernels.load("meet-probes.kernel");
  private static final Kernel OPPONENT = RowKernels.load("find-opponent.kernel");

  private Commutation() {}

  /** What {@link #firstAnticommuting} takes from its job. */
  public static long scratchBytes(int rows, int qubits) {
    return (rows > PROBES ? Long.BYTES * (rows + probeWords(qubits)) : 0) + 2 * Integer.BYTES;
  }

  /** The first two rows that anticommute, or no rows. */
  public static Supplier<List<Integer>> firstAnticommuting(Job job, DeviceRows tableau) {
    int rows = tableau.rows();
    int words = tableau.sideWords();
    DeviceBuffer<long[]> probes = rows > PROBES ? mix(job, tableau) : tableau.words();
    DeviceBuffer<int[]> first = Counters.filled(job, 1, rows);
    DeviceBuffer<int[]> second = Counters.filled(job, 1, rows);
    job.launch(MEET.over(rows).with(words, Math.min(rows, PROBES), tableau.words(), probes, first));
    job.launch(OPPONENT.over(rows).with(rows, words, tableau.words(), first, second));
    Supplier<int[]> a = job.read(first, 0, 1);
    Supplier<int[]> b = job.read(second, 0, 1);
    return () -> a.get()[0] < rows ? List.of(a.get()[0], b.get()[0]) : List.of();
  }

  private static DeviceBuffer<long[]> mix(Job job, DeviceRows tableau) {
    int rows = tableau.rows();
    int words = tableau.sideWords();
    DeviceBuffer<long[]> choices = job.scratch(LONG, rows);
    DeviceBuffer<long[]> probes = job.scratchUninitialized(LONG, probeWords(tableau.qubits()));
    job.writeWithoutCopy(choices, 0, new SplittableRandom().longs(rows).toArray());
    job.launch(MIX.over(2L * words).with(rows, words, tableau.words(), choices, probes));
    return probes;
  }

  private static long probeWords(int qubits) {
    return 2L * PackedRows.wordsFor(qubits) * PROBES;
  }
}
