package io.kernelflux.cli.common;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Demand;
import io.kernelflux.DeviceOptions;
import io.kernelflux.dec.Expression;
import io.kernelflux.dec.Mesh;
import io.kernelflux.internal.choice.DeviceChoice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandDemandsTest {
  private static final List<Expression> DIFFUSION = List.of(Expression.parse("laplacian(u)"));

  @Test
  void fieldsWantAGpuForMuchWorkOnALargeMesh() {
    Mesh large = Mesh.grid(100, 100);

    assertThat(staysOnJvm(CommandDemands.ofFields(large, DIFFUSION, 1000))).isTrue();
    assertThat(staysOnJvm(CommandDemands.ofFields(large, DIFFUSION, 1e6))).isFalse();
    assertThat(staysOnJvm(CommandDemands.ofFields(Mesh.grid(5, 5), DIFFUSION, 1e9))).isTrue();
    List<Expression> solving = List.of(Expression.parse("poisson(u)"));
    assertThat(staysOnJvm(CommandDemands.ofFields(large, solving, 1000))).isFalse();
  }

  @Test
  void aProductWantsAGpuOnlyIfBothOperandsAreLarge() {
    assertThat(staysOnJvm(CommandDemands.ofProduct(20_000_000, 20_000_000))).isFalse();
    assertThat(staysOnJvm(CommandDemands.ofProduct(20_000_000, 1000))).isTrue();
  }

  @Test
  void filesWantAGpuOnlyIfTogetherTheyAreMuchWork(@TempDir Path folder) throws IOException {
    Path file = Files.write(folder.resolve("state"), new byte[1 << 20]);

    assertThat(staysOnJvm(CommandDemands.ofFiles(Collections.nCopies(10, file)))).isTrue();
    assertThat(staysOnJvm(CommandDemands.ofFiles(Collections.nCopies(10_000, file)))).isFalse();
  }

  private static boolean staysOnJvm(Demand demand) {
    return new DeviceChoice(demand, DeviceOptions.defaults().withThreads(2)).staysOnJvm();
  }
}
