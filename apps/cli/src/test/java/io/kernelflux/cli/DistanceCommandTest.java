package io.kernelflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DistanceCommandTest {
  /** A bound of 1 ends the search at once. */
  @Test
  void printsTheCodesSizeAndTheBoundWithItsWitness() throws IOException {
    JsonNode result = distance("ZZ_ _ZZ", "600").json();

    assertThat(Stream.of("n", "k", "bound").map(name -> result.get(name).asInt()))
        .containsExactly(3, 1, 1);
    assertThat(result.get("witness").asText()).matches("\\+_*Z_*").hasSize(4);
  }

  @Test
  void thereIsABoundWithNoTimeToSearch() throws IOException {
    assertThat(distance("XXXX ZZZZ", "0").json().get("bound").asInt()).isEqualTo(2);
  }

  @Test
  void refusesWhatIsNoCode() {
    assertThat(distance("XX ZZ", "1").refusal()).contains("no logical operator");
    assertThat(distance("XX Z_", "1").refusal()).contains("<stdin>", "anticommute");
    assertThat(distance("ZZ", "-1").refusal()).contains("--seconds");
  }

  private static Run distance(String checks, String seconds) {
    return Run.withInput(checks, "qec", "distance", "-", "--seconds", seconds, "--device", "jvm");
  }
}
