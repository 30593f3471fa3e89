package io.kernelflux.stabilizer;

import io.kernelflux.Job;
import io.kernelflux.stabilizer.internal.PackedRows;
import io.kernelflux.stabilizer.internal.projection.Overlap;
import io.kernelflux.stabilizer.internal.projection.Projector;
import io.kernelflux.stabilizer.internal.simulation.Coins;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;

/**
 * The operations of {@link DeviceTableau} that take a Pauli or another state. The first three try
 * one pass for an anticommuting row, and pay for a standard form only if there is none.
 */
final class Projections {
  private static final String NAME = "a projection";

  private final DeviceTableau tableau;
  private final PackedRows pauli;

  private Projections(DeviceTableau tableau, String pauli) {
    this.tableau = tableau;
    this.pauli = parse(pauli, tableau.qubits(), "tableau");
  }

  static Mono<Projection> project(DeviceTableau tableau, String pauli) {
    return tableau.exclusively(checked(tableau, pauli).flatMap(Projections::project));
  }

  static Mono<Outcome> measure(DeviceTableau tableau, String pauli, long seed) {
    return tableau.exclusively(checked(tableau, pauli).flatMap(steps -> steps.measure(seed)));
  }

  static Mono<Expectation> expectation(DeviceTableau tableau, String pauli) {
    return tableau.exclusively(checked(tableau, pauli).flatMap(Projections::expectation));
  }

  static Mono<InnerProduct> innerProduct(DeviceTableau a, DeviceTableau b) {
    return a.submitIfBothValid(
        b,
        "an inner product",
        job -> {
          Supplier<OptionalInt> k = Overlap.of(job, a.data(), b.data());
          return () -> new InnerProduct(k.get());
        });
  }

  private static Mono<Projections> checked(DeviceTableau tableau, String pauli) {
    return Mono.fromSupplier(() -> new Projections(tableau, pauli))
        .flatMap(tableau.requireValid()::thenReturn);
  }

  private Mono<Projection> project() {
    return submit(Projector::replaceAnticommuting)
        .flatMap(
            row ->
                row.isPresent()
                    ? Mono.just(new Projection.Replaced(row.getAsInt()))
                    : submit(Projector::reduce));
  }

  private Mono<Outcome> measure(long seed) {
    if (!isHermitian()) {
      throw new IllegalArgumentException(
          "Only a Hermitian Pauli can be measured, but this one has a phase of i or -i.");
    }
    return tableau.ledger().withCoins(seed, 1, key -> measureWith(Coins.toss(key, 0)));
  }

  /** Projects on the Pauli with the sign that a random outcome would give it. */
  private Mono<Outcome> measureWith(int coin) {
    pauli.phases()[0] ^= 2 * coin;
    int tossed = 1 - 2 * coin;
    return project()
        .flatMap(
            found -> {
              if (found instanceof Projection.InGroup member) {
                return Mono.just(new Outcome(member.power() == 0 ? tossed : -tossed, false));
              }
              Mono<Void> added =
                  found instanceof Projection.Independent outside
                      ? append(outside.rank())
                      : Mono.empty();
              return added.thenReturn(new Outcome(tossed, true));
            });
  }

  private Mono<Void> append(int rank) {
    if (rank == tableau.rows()) {
      return Mono.error(
          new IllegalArgumentException(
              ("The Pauli commutes with all %s rows and is not their product, so measuring it adds"
                      + " a row. Give the tableau a row of identity to spare, as Tableau.withSpareRows() does.")
                  .formatted(rank)));
    }
    return tableau
        .update(
            NAME,
            job -> {
              job.write(tableau.words(), (long) rank * pauli.words().length, pauli.words());
              job.write(tableau.phases(), rank, pauli.phases());
              return () -> rank;
            })
        .then();
  }

  private Mono<Expectation> expectation() {
    return submit(Projector::findAnticommuting)
        .filter(OptionalInt::isEmpty)
        .flatMap(none -> submit(Projector::reduceCopy))
        .ofType(Projection.InGroup.class)
        .map(member -> Expectation.powerOfI(member.power()))
        .defaultIfEmpty(Expectation.ZERO);
  }

  private <T> Mono<T> submit(Function<Projector, Supplier<T>> steps) {
    Function<Job, Supplier<T>> plan = job -> steps.apply(new Projector(job, tableau.data(), pauli));
    return isHermitian() ? tableau.update(NAME, plan) : tableau.submit(NAME, plan);
  }

  private boolean isHermitian() {
    return pauli.phases()[0] % 2 == 0;
  }

  /** A sparse Pauli is padded to its owner's width; a dense one must have it. */
  static PackedRows parse(String text, int qubits, String owner) {
    PackedRows row = Tableau.parse(text).packed();
    if (row.rows() != 1) {
      throw new IllegalArgumentException(
          "Expected one Pauli, such as -XZ_ or X0*Z1, but the text has %s.".formatted(row.rows()));
    }
    boolean sparse = text.replaceAll("#.*", "").chars().anyMatch(Character::isDigit);
    if (row.qubits() > qubits || (row.qubits() < qubits && !sparse)) {
      throw new IllegalArgumentException(
          "The Pauli ends at qubit %s, but the %s has qubits 0 to %s."
              .formatted(row.qubits() - 1, owner, qubits - 1));
    }
    return row.resized(1, qubits);
  }
}
