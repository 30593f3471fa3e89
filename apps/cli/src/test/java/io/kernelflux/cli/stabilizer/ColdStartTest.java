package io.kernelflux.cli.stabilizer;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.cli.common.ThreadsOption;
import io.kernelflux.stabilizer.Tableau;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class ColdStartTest {
  private static final Tableau SMALL = Tableau.parse("XX ZZ");

  @Test
  void aSmallTableauGetsOneThreadAndNoVectors() {
    assertThat(new ThreadsOption().deviceOptions(ColdStart.usefulThreads(SMALL)).threads()).isOne();
    assertThat(ColdStart.paysForVectors(SMALL, 1)).isFalse();
  }

  @Test
  void threadsThatAreAskedForAreGiven() {
    ThreadsOption option = CommandLine.populateCommand(new ThreadsOption(), "--threads", "5");

    assertThat(option.deviceOptions(ColdStart.usefulThreads(SMALL)).threads()).isEqualTo(5);
  }

  @Test
  void aLargeTableauGetsVectorsUnlessManyThreadsShareIt() {
    int qubits = 12_800;
    Tableau large = Tableau.fromPacked(qubits, new long[qubits / 32 * qubits], new int[qubits]);

    assertThat(ColdStart.paysForVectors(large, 2)).isTrue();
    assertThat(ColdStart.paysForVectors(large, 64)).isFalse();
  }
}
