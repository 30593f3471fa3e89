package io.kernelflux.cli;

import static io.kernelflux.cli.common.Blocking.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.cli.common.OpenDevices;
import io.kernelflux.cli.workloads.CsrBaseline;
import io.kernelflux.dec.Dec;
import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.Hodge;
import io.kernelflux.dec.Mesh;
import java.io.IOException;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DecBenchTest {
  @Test
  void timesEachCaseOnTheNearestSquareGrid() throws IOException {
    JsonNode figures =
        Run.of("bench dec --triangles 210 --device jvm --seconds 0 --json".split(" ")).json();

    assertThat(figures.findValuesAsText("name"))
        .contains("setup", "wedge01", "wedge11", "laplacian", "advection-diffusion")
        .contains("advection-diffusion-unfused", "advection-diffusion-csr", "copy");
    for (JsonNode figure : figures) {
      assertThat(figure.get("device").asText()).isEqualTo("jvm");
      assertThat(figure.get("triangles").asInt()).isEqualTo(200);
      assertThat(figure.get("millis").asDouble()).isPositive();
    }
  }

  @Test
  void refusesSizesThatCannotBe() {
    assertThat(Run.of("bench", "dec", "--triangles", "0").refusal()).contains("1 or more");
    assertThat(Run.of("bench", "dec", "--device=jvm", "--triangles=2147483648").refusal())
        .contains("150,000,000");
  }

  @Test
  void theBaselineComputesWhatTheLibraryDoes() {
    Mesh mesh = Mesh.icosphere(1);
    Random random = new Random(1);
    Field u = Field.of(mesh, FieldType.PRIMAL0, random.doubles(mesh.count(0)).toArray());
    Field a = Field.of(mesh, FieldType.PRIMAL1, random.doubles(mesh.count(1)).toArray());

    try (OpenDevices devices = new OpenDevices()) {
      Device device = devices.open(Devices.open("jvm"));
      Field expected =
          await(
              Dec.on(device, DecOptions.defaults().withHodge(Hodge.DIAGONAL))
                  .evaluate("0.3*laplacian(u) - codiff(wedge(u,a))", Map.of("u", u, "a", a)));
      double[] found =
          await(
              device.using(
                  scope ->
                      CsrBaseline.upload(scope, 0.3, u, a)
                          .flatMap(
                              csr ->
                                  scope
                                      .execute(job -> csr.steps().forEach(job::launch))
                                      .then(csr.result().read()))));

      assertThat(found).containsExactly(expected.values(), within(1e-12));
    }
  }
}
