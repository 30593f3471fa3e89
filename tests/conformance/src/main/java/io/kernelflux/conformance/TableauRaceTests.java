package io.kernelflux.conformance;

import static io.kernelflux.conformance.Waits.await;
import static io.kernelflux.conformance.Waits.begin;
import static io.kernelflux.conformance.Waits.finish;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.LoopStrategy;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.DeviceTableau;
import io.kernelflux.stabilizer.Pivots;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import io.kernelflux.testkit.Leaks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;
import reactor.test.util.RaceTestUtils;

/** A canonicalization against other threads. The test kit's tests force each order in turn. */
interface TableauRaceTests extends OnDevice {
  int QUBITS = 900;
  int RACES = 3;

  @UnderEachStrategy
  default void operationsSubscribedDuringACanonicalizationTakeTheirTurns(LoopStrategy strategy) {
    Tableau state = Tableau.random(QUBITS, 1);
    Tableau replacement = Tableau.random(QUBITS, 2);
    DeviceTableau tableau = await(Stabilizers.on(device()).upload(state));

    Mono<Pivots> ranks =
        begin(tableau.canonicalize(CanonicalOptions.defaults().withStrategy(strategy)));
    Mono<Tableau> canonical = begin(tableau.download());
    tableau.overwrite(replacement).subscribe();
    Mono<Tableau> replaced = begin(tableau.download());
    finish(tableau.close());

    assertThat(Outcome.of(await(canonical), await(ranks))).isEqualTo(Reference.standardForm(state));
    assertThat(await(replaced)).isEqualTo(replacement);
    StepVerifier.create(tableau.download()).verifyError(IllegalStateException.class);
  }

  @UnderEachStrategy
  default void racingThreadsGetAWholeTableauOrTheDocumentedError(LoopStrategy strategy) {
    Tableau state = Tableau.random(QUBITS, 1);
    Tableau replacement = Tableau.random(QUBITS, 2);
    Outcome expected = Reference.standardForm(state);
    CanonicalOptions options = CanonicalOptions.defaults().withStrategy(strategy);

    for (int race = 0; race < RACES; race++) {
      DeviceTableau tableau = await(Stabilizers.on(device()).upload(state));
      Running loop = Running.of(tableau.canonicalizeWithProgress(options));
      List<Tableau> downloads = new CopyOnWriteArrayList<>();
      Mono<Void> download = tableau.download().doOnNext(downloads::add).then();
      List<Runnable> racers =
          new ArrayList<>(
              List.of(
                  loop::cancel,
                  () -> finishUnlessClosed(download),
                  () -> finishUnlessClosed(download.then(download)),
                  () -> finishUnlessClosed(tableau.overwrite(replacement)),
                  () -> finish(tableau.close())));
      Collections.shuffle(racers, new Random(strategies().indexOf(strategy) * RACES + race));

      RaceTestUtils.race(racers.toArray(Runnable[]::new));

      for (Tableau seen : downloads) {
        if (!seen.equals(replacement)) {
          assertThat(Reference.standardForm(seen)).as("the same group").isEqualTo(expected);
        }
      }
      Leaks.assertNone(device());
    }
  }

  @UnderEachStrategy
  default void aCancelledCanonicalizationCanBeFinishedLater(LoopStrategy strategy) {
    Tableau state = Tableau.random(QUBITS, 3);
    CanonicalOptions options = CanonicalOptions.defaults().withStrategy(strategy);

    Mono<Tableau> resumed =
        Stabilizers.on(device())
            .using(
                state,
                tableau ->
                    tableau
                        .canonicalizeWithProgress(options)
                        .next()
                        .then(tableau.canonicalize(options))
                        .then(tableau.download()));

    assertThat(await(resumed)).isEqualTo(Reference.standardForm(state).tableau());
  }

  private static void finishUnlessClosed(Mono<Void> operation) {
    finish(
        operation.onErrorComplete(
            error ->
                error instanceof IllegalStateException
                    && String.valueOf(error.getMessage()).contains("is closed")));
  }
}
