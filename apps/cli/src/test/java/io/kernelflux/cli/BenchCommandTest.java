package io.kernelflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.kernelflux.DeviceInfo;
import io.kernelflux.Devices;
import io.kernelflux.cli.common.Spelling;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchCommandTest {
  @Test
  void timesEachSizeUnderEachStrategy() throws IOException {
    JsonNode figures = bench("stabilizer --qubits 10 --qubits 70 --device jvm --json").json();

    List<String> strategies = Spelling.of(jvm().strategies());
    assertThat(figures).hasSize(2 * strategies.size());
    assertThat(figures.findValuesAsText("strategy")).hasSameElementsAs(strategies);
    assertThat(figures.findValuesAsText("qubits")).containsOnly("10", "70");
    assertThat(figures.findValuesAsText("device")).containsOnly("jvm");
    assertThat(figures).allMatch(figure -> figure.get("millis").isNumber());
  }

  @Test
  void timesEveryDeviceUnlessOneIsNamed() throws IOException {
    JsonNode figures = bench("--json stabilizer --qubits 10 --strategy host-sync").json();

    assertThat(figures.findValuesAsText("device"))
        .isEqualTo(Devices.discover().block().devices().stream().map(DeviceInfo::id).toList());
    assertThat(figures.findValuesAsText("strategy")).containsOnly("host-sync");
  }

  @Test
  void aloneItPrintsATable() {
    assertThat(bench("--device jvm --strategy auto").result())
        .matches("device +strategy +qubits +millis\n(jvm +auto +(1000|4096) +\\d+\\.\\d{3}\n){2}");
  }

  @Test
  void timesAnEmptyIterationUnderEachStrategy() throws IOException {
    JsonNode figures = bench("loops --device jvm --json").json();

    assertThat(figures.findValuesAsText("strategy")).isEqualTo(Spelling.of(jvm().strategies()));
    assertThat(figures).allMatch(figure -> figure.get("micros").asDouble() > 0);
  }

  @ParameterizedTest
  @CsvSource({"--qubits 0, from 1 to", "--device cuda:99, is not available"})
  void refusesBadOptions(String options, String message) {
    assertThat(bench("stabilizer " + options).refusal()).contains(message);
  }

  private static Run bench(String args) {
    return Run.of(("bench " + args + " --seconds 0").split(" "));
  }

  private static DeviceInfo jvm() {
    return Devices.discover().block().devices().get(0);
  }
}
