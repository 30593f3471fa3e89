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
  void textAlsoSaysWhatIsMissing() {
    String text = Run.of("devices").result();

    assertThat(text).containsPattern("(?m)^jvm +Java .*host-async");
    inventory.unavailable().values().forEach(reason -> assertThat(text).contains(reason));
  }
}
