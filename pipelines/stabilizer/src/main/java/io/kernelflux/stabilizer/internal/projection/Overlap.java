package io.kernelflux.stabilizer.internal.projection;

import io.kernelflux.Job;
import io.kernelflux.Kernel;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.internal.DeviceRows;
import io.kernelflux.stabilizer.internal.PackedRows;
import io.kernelflux.stabilizer.internal.elimination.Elimination;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.function.Supplier;

/**
 * The inner product of two pure states, by one standard form. Measure the first state's conjugate
 * beside the second, qubit by qubit, in the Bell basis: all outcomes are 0 with probability
 * |&lt;a|b&gt;|^2 / 2^n. The standard form gives that probability as 2^-xRank, or as 0 if a row of
 * only Zs is negative. Merely stacking the two tableaux would lose those signs, because their rows
 * anticommute.
 */
public final class Overlap {
  private static final Kernel BELL_BASIS = Kernel.resource(Overlap.class, "bell-basis.kernel");

  private Overlap() {}

  /** Adds the steps, and gives k for a magnitude of 2^(-k/2), or nothing for 0. */
  public static Supplier<OptionalInt> of(Job job, DeviceRows a, DeviceRows b) {
    int qubits = a.qubits();
    if (b.qubits() != qubits) {
      throw new IllegalArgumentException(
          "An inner product needs states on equally many qubits, not on %s and %s."
              .formatted(qubits, b.qubits()));
    }
    int words = PackedRows.wordsFor(qubits);
    int rows = a.rows() + b.rows();
    DeviceRows both = DeviceRows.scratch(job, rows, 2 * Long.SIZE * words);
    Elimination elimination = new Elimination(job, both, CanonicalOptions.defaults());

    job.launch(
        BELL_BASIS
            .over((long) rows * words)
            .with(a.rows(), words, a.words(), b.words(), both.words()));
    job.copy(a.phases(), 0, both.phases(), 0, a.rows());
    job.copy(b.phases(), 0, both.phases(), a.rows(), b.rows());
    Supplier<int[]> pivots = elimination.reduce(both);
    Supplier<int[]> phases = job.read(both.phases(), 0, rows);
    return () -> exponent(qubits, pivots.get(), phases.get());
  }

  private static OptionalInt exponent(int qubits, int[] pivots, int[] phases) {
    int rank = pivots.length;
    int xRank = (int) Arrays.stream(pivots).filter(pivot -> pivot % 2 == 0).count();
    if (rank != 2 * qubits) {
      throw new IllegalArgumentException(
          "An inner product needs two pure states, each of rank %s, but the ranks add up to %s."
              .formatted(qubits, rank));
    }
    boolean orthogonal = Arrays.stream(phases, xRank, rank).anyMatch(phase -> phase != 0);
    return orthogonal ? OptionalInt.empty() : OptionalInt.of(xRank - qubits);
  }
}
