package io.kernelflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.qec.Tally;
import io.kernelflux.qec.TallyFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CollectCommandTest {
  private static final String COIN = "X_ERROR(0.1) 0\nM 0\nOBSERVABLE_INCLUDE(0) rec[-1]\n";

  @TempDir Path folder;

  @Test
  void printsTotalsThatIncludeTheResumedRowsAndDrawsThem() throws IOException {
    String circuit = Files.writeString(folder.resolve("d=1,p=0.1.stim"), COIN).toString();
    String stats = folder.resolve("stats.csv").toString();
    Path plot = folder.resolve("plot.png");

    Run first = Run.of("qec", "collect", circuit, "--max-errors", "5", "--resume", stats);
    Run second =
        Run.of(
            "qec", "collect", circuit, "--max-shots=900", "--resume", stats, "--picture=" + plot);

    assertThat(first.out()).matches("shots,errors,discards,.*\n\\d+,5,0,.*\n");
    assertThat(second.out()).contains("\n900,", "\"{\"\"d\"\":1,\"\"p\"\":0.1}\"");
    assertThat(second.err()).contains("95% interval");
    assertThat(TallyFiles.read(Path.of(stats)).block()).map(Tally::shots).containsExactly(900L);
    assertThat(plot).isNotEmptyFile();
  }

  @Test
  void refusesToWriteOverACircuitOrToTakeNoShots() throws IOException {
    String circuit = Files.writeString(folder.resolve("coin.stim"), COIN).toString();

    assertThat(Run.of("qec", "collect", circuit, "-o", circuit).refusal()).contains("replace");
    assertThat(Run.of("qec", "collect", circuit, "--max-shots", "0").refusal()).contains("shots");
  }
}
