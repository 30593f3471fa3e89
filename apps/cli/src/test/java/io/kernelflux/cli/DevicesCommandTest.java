package io.kernelflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.kernelflux.DeviceInfo;
import io.kernelflux.Devices;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class DevicesCommandTest {
  private final Devices.Inventory inventory = Devices.discover().block();

  @Test
  void jsonListsThePresentDevices() throws IOException {
    JsonNode devices = Run.of("devices", "--json").json();

    assertThat(devices.findValuesAsText("id"))
        .isEqualTo(inventory.devices().stream().map(DeviceInfo::id).toList());
    assertThat(devices.get(0).get("name").asText()).startsWith("Java");
    assertThat(devices.get(0).get("strategies"))
        .map(JsonNode::asText)
        .contains("host-async", "host-sync");
  }

  @Test
  void aCheckReportsEachPipelineAndStrategy() throws IOException {
    assertThat(Run.of("devices", "--check", "jvm").result())
        .startsWith("jvm: Java")
        .containsSubsequence("kernelflux 0.", "runtime: a loop under HOST_SYNC", "jvm passed")
        .contains(
            "stabilizer: the standard form under ATOMIC_BARRIER", "tensor: ", "dec: ", "qec: ");

    JsonNode check = Run.of("devices", "--json", "--check", "jvm").json().get(0);
    assertThat(check.get("passed").asBoolean()).isTrue();
    assertThat(check.findValuesAsText("outcome")).containsOnly("passed");
  }

  @Test
  void aCheckOfNoSuchDeviceIsRefused() {
    assertThat(Run.of("devices", "--check", "cuda:99").refusal()).contains("not available");
    assertThat(Run.of("devices", "--check", "auto").refusal()).contains("name it");
  }

  @Test
  void textAlsoSaysWhatIsMissing() {
    String text = Run.of("devices").result();

    assertThat(text).containsPattern("(?m)^jvm +Java .*host-async");
    inventory.unavailable().values().forEach(reason -> assertThat(text).contains(reason));
  }
}
