package io.kernelflux.stabilizer;

import io.kernelflux.Job;
import io.kernelflux.stabilizer.internal.DeviceRows;
import io.kernelflux.stabilizer.internal.PackedRows;
import io.kernelflux.stabilizer.internal.analysis.Dependency;
import io.kernelflux.stabilizer.internal.analysis.LogicalBasis;
import io.kernelflux.stabilizer.internal.analysis.Pairing;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** The steps of {@link DeviceTableau#subsystemCode}. Only the first reads the tableau. */
final class Subsystems {
  private static final String NAME = "a subsystem code";

  private final DeviceTableau tableau;
  private final PackedRows gaugeX;
  private final PackedRows gaugeZ;
  private final PackedRows centre;

  /** The rows that commute with all as they were given, and the identity in place of the others. */
  private final PackedRows given;

  private Subsystems(DeviceTableau tableau, PackedRows rows, Pairing pairs) {
    this.tableau = tableau;
    gaugeX = reversed(pairs.firsts());
    gaugeZ = reversed(pairs.seconds());
    centre = pairs.centre();
    int length = 2 * PackedRows.wordsFor(rows.qubits());
    for (int row = 0, at = 0; row < rows.rows(); row++, at += length) {
      if (!Arrays.equals(rows.words(), at, at + length, centre.words(), at, at + length)) {
        Arrays.fill(rows.words(), at, at + length, 0);
        rows.phases()[row] = 0;
      }
    }
    given = rows;
  }

  static Mono<SubsystemCode> of(DeviceTableau tableau) {
    return tableau
        .<Supplier<Subsystems>>submit(
            NAME,
            job -> {
              LogicalBasis.requireRoom(tableau.data());
              Supplier<PackedRows> rows = tableau.data().read(job);
              Supplier<Pairing> pairs = Pairing.of(job, tableau.data());
              return () -> () -> new Subsystems(tableau, rows.get(), pairs.get());
            })
        .publishOn(Schedulers.boundedElastic())
        .map(Supplier::get)
        .flatMap(steps -> steps.stabilizers().flatMap(steps::complete));
  }

  /** The given rows come first, so that they and their signs are the ones that are kept. */
  private Mono<PackedRows> stabilizers() {
    PackedRows candidates = given.followedBy(centre);
    return tableau
        .device()
        .using(
            0,
            job -> new DeviceTableau(job, new Tableau(given)),
            copy -> copy.exclusively(copy.requireValid()))
        .then(tableau.submit(NAME, job -> Dependency.firstIndependent(job, candidates)))
        .map(candidates::select);
  }

  /**
   * With each gauge qubit fixed by its Z, the code is an ordinary one. Pairing its logical
   * operators after the gauge operators then makes them commute with each gauge X too.
   */
  private Mono<SubsystemCode> complete(PackedRows stabilizers) {
    PackedRows fixed = stabilizers.followedBy(gaugeZ);
    return on(fixed.rows() > 0 ? fixed : given, LogicalBasis::of)
        .map(
            basis ->
                gaugeX.followedBy(gaugeZ).followedBy(basis.logicalX()).followedBy(basis.logicalZ()))
        .filter(all -> all.rows() > 0)
        .flatMap(all -> on(all, Pairing::of))
        .map(pairs -> code(stabilizers, logicals(pairs.firsts()), logicals(pairs.seconds())))
        .defaultIfEmpty(code(stabilizers, gaugeX.first(0), gaugeX.first(0)));
  }

  private SubsystemCode code(PackedRows stabilizers, PackedRows logicalX, PackedRows logicalZ) {
    return new SubsystemCode(
        new Tableau(stabilizers),
        new Tableau(gaugeX),
        new Tableau(gaugeZ),
        new Tableau(logicalX),
        new Tableau(logicalZ));
  }

  private PackedRows logicals(PackedRows latestFirst) {
    return reversed(latestFirst.first(latestFirst.rows() - gaugeX.rows()));
  }

  private <T> Mono<T> on(PackedRows rows, BiFunction<Job, DeviceRows, Supplier<T>> steps) {
    return tableau
        .submit(NAME, job -> steps.apply(job, DeviceRows.scratchCopy(job, rows)))
        .publishOn(Schedulers.boundedElastic());
  }

  private static PackedRows reversed(PackedRows rows) {
    return rows.select(IntStream.range(0, rows.rows()).map(row -> rows.rows() - 1 - row).toArray());
  }
}
