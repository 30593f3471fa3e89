package io.kernelflux.qec;

import static io.kernelflux.qec.DecoderTest.await;
import static io.kernelflux.qec.DecoderTest.bicycle;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.qec.Distance.Bound;
import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.stabilizer.DeviceTableau;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import io.kernelflux.stabilizer.TableauFiles;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.test.StepVerifier;

class DistanceTest extends OnBothShapes {
  @ParameterizedTest(name = "bb-{0}")
  @CsvSource({"72, 6", "144, 12", "288, 18"})
  void boundsFallToThePublishedDistance(int qubits, int distance) {
    assertFallsTo(distance, 12, bicycleCode(qubits), asCpu);
  }

  @Test
  void aCodeThatIsNotCssIsSearchedInBothShapes() {
    // Other letters on some qubits change no weight.
    Tableau css = bicycleCode(72);
    Circuit turn = Circuit.parse("H 0 3 5 8 13 21 34 55 64 70\nS 1 3 8 9 27 34 65 71");
    Tableau checks = await(Stabilizers.on(asCpu).run(css, turn, 0)).tableau();

    assertFallsTo(6, 12, checks, asCpu);
    assertFallsTo(6, 12, checks, asGpu);
  }

  @ParameterizedTest
  @CsvSource({
    "XZZX_ _XZZX X_XZZ ZX_XZ, 1, 3",
    "XXXX ZZZZ YYYY, 2, 2",
    "ZZ_______ _ZZ______ ___ZZ____ ____ZZ___ ______ZZ_ _______ZZ XXXXXX___ ___XXXXXX, 1, 3"
  })
  void stabilizersLighterThanTheDistanceDoNotCount(String checks, int encoded, int distance) {
    assertFallsTo(distance, encoded, Tableau.parse(checks), asCpu);
  }

  @ParameterizedTest
  @ValueSource(strings = {"_", "ZZ_ _ZZ"})
  void aBoundOfOneIsTheLast(String checks) {
    StepVerifier.create(Distance.bounds(asCpu, Tableau.parse(checks), 0).map(Bound::weight).last())
        .expectNext(1)
        .verifyComplete();
  }

  @Test
  void aStateHasNoDistance() {
    StepVerifier.create(Distance.bounds(asCpu, Tableau.parse("XX ZZ"), 0))
        .verifyErrorMatches(
            error -> String.valueOf(error.getMessage()).contains("no logical operator"));
  }

  private void assertFallsTo(int distance, int encoded, Tableau checks, Device device) {
    List<Bound> bounds =
        await(
            Distance.bounds(device, checks, 1)
                .takeUntil(b -> b.weight() <= distance)
                .collectList());

    assertThat(bounds)
        .extracting(Bound::weight)
        .doesNotHaveDuplicates()
        .isSortedAccordingTo(Comparator.reverseOrder())
        .endsWith(distance);
    for (Bound bound : bounds) {
      assertThat(bound.logicalQubits()).isEqualTo(encoded);
      assertThat(bound.witness().row(0).replaceAll("[^XYZ]", "")).hasSize(bound.weight());
      // As one more check, the witness must be valid and must fix one more qubit.
      Tableau longer =
          Tableau.parse(
              IntStream.range(0, checks.rows())
                  .mapToObj(checks::row)
                  .collect(joining(" ", "", " " + bound.witness().row(0))));
      assertThat(
              await(Stabilizers.on(asCpu).using(longer, DeviceTableau::logicals)).logicalX().rows())
          .isEqualTo(encoded - 1);
    }
  }

  private static Tableau bicycleCode(int qubits) {
    String name = "bb-" + qubits;
    return await(
        TableauFiles.readCss(
            bicycle(name + "-hx.mtx.gz"), "hx", bicycle(name + "-hz.mtx.gz"), "hz"));
  }
}
