package io.kernelflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.stabilizer.Tableau;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RandomCommandTest {
  @Test
  void aSeedGivesTheLibrarysState() {
    String text = Run.of("stabilizer", "random", "--qubits", "70", "--seed", "-3").result();

    assertThat(Tableau.parse(text)).isEqualTo(Tableau.random(70, -3));
  }

  @Test
  void withoutASeedEachStateIsNew() {
    String[] args = {"stabilizer", "random", "--qubits", "70"};

    assertThat(Run.of(args).result()).isNotEqualTo(Run.of(args).result());
  }

  @ParameterizedTest
  @CsvSource({"0, from 1 to", "many, is not an int", "1000000, must fit"})
  void refusesImpossibleSizes(String qubits, String message) {
    assertThat(Run.of("stabilizer", "random", "--qubits", qubits).refusal()).contains(message);
  }
}
