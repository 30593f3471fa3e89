package io.kernelflux.stabilizer;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.ElementType;
import io.kernelflux.Job;
import io.kernelflux.stabilizer.Validity.Verdict;
import io.kernelflux.stabilizer.internal.DeviceRows;
import io.kernelflux.stabilizer.internal.analysis.Commutation;
import io.kernelflux.stabilizer.internal.analysis.Dependency;
import io.kernelflux.stabilizer.internal.elimination.Elimination;
import io.kernelflux.stabilizer.internal.elimination.Sweep;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import reactor.core.publisher.Mono;

/** One job judges a tableau. Only for a contradiction does another seek the rows behind it. */
final class ValidityCheck {
  private static final String NAME = "a check of validity";

  private final DeviceTableau tableau;
  private final Supplier<List<Integer>> anticommuting;
  private final Supplier<int[]> phases;
  private final Supplier<int[]> pivots;
  private final Supplier<int[]> reducedPhases;
  private final Supplier<int[]> origins;
  private volatile long version;

  private ValidityCheck(Job job, DeviceTableau tableau) {
    this.tableau = tableau;
    DeviceRows rows = tableau.data();
    job.inTurn(() -> version = tableau.version());
    anticommuting = Commutation.firstAnticommuting(job, rows);
    phases = job.read(rows.phases(), 0, rows.rows());
    Elimination elimination = new Elimination(job, rows, CanonicalOptions.defaults());
    DeviceBuffer<int[]> left = job.scratchUninitialized(ElementType.INT, rows.rows());
    pivots = elimination.pass(Sweep.SIDES, rows).withPhasesOfIdentitiesInto(left).run();
    reducedPhases = job.read(left, 0, rows.rows());
    origins = job.read(elimination.order(), 0, rows.rows());
  }

  static long scratchBytes(Device device, int rows, int qubits) {
    return Elimination.scratchBytes(device, rows, qubits)
        + Commutation.scratchBytes(rows, qubits)
        + (long) Integer.BYTES * rows;
  }

  /** For a caller that holds the tableau exclusively. */
  static Mono<Validity> of(DeviceTableau tableau) {
    return tableau
        .submit(NAME, job -> new ValidityCheck(job, tableau)::judge)
        .flatMap(validity -> validity);
  }

  private Mono<Validity> judge() {
    int rank = pivots.get().length;
    if (!anticommuting.get().isEmpty()) {
      return Mono.just(new Validity(Verdict.ANTICOMMUTING, rank, anticommuting.get()));
    }
    int[] given = phases.get();
    OptionalInt imaginary =
        IntStream.range(0, given.length).filter(row -> given[row] % 2 != 0).findFirst();
    if (imaginary.isPresent()) {
      return Mono.just(new Validity(Verdict.IMAGINARY, rank, List.of(imaginary.getAsInt())));
    }
    int[] reduced = reducedPhases.get();
    OptionalInt negative =
        IntStream.range(rank, given.length).filter(row -> reduced[row] != 0).findFirst();
    if (negative.isPresent()) {
      return rowsBehind(negative.getAsInt(), rank)
          .map(rows -> new Validity(Verdict.CONTRADICTORY, rank, rows));
    }
    tableau.ledger().confirm(version);
    return Mono.just(
        new Validity(rank == tableau.qubits() ? Verdict.PURE : Verdict.MIXED, rank, List.of()));
  }

  /** A row that ended as the identity was multiplied only by rows that became pivots. */
  private Mono<List<Integer>> rowsBehind(int position, int rank) {
    int[] suspects = Arrays.copyOf(origins.get(), rank + 1);
    suspects[rank] = origins.get()[position];
    return tableau
        .download()
        .flatMap(
            rows -> tableau.submit(NAME, job -> Dependency.among(job, rows.packed(), suspects)));
  }
}
