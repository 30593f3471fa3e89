package io.kernelflux.benchmarks.suite;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.benchmarks.results.Measured;
import io.kernelflux.benchmarks.workloads.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SessionTest {
  private final List<String> requests = new ArrayList<>();

  @Test
  void entriesTakeTurnsAfterThoseInJavaAreWarm() {
    Measured measured =
        run(new Trial("trial").rounds(2).add("ours", Runner.JAVA, 1).add("peer", Runner.M4RI, 4));

    assertThat(requests).containsExactly("1", "1", "4", "1", "4");
    assertThat(measured.trial("trial").get("ours").medians()).hasSize(2);
    assertThat(measured.trial("trial").ratio("peer", "ours")).isEqualTo(4);
  }

  @Test
  void aLongCallIsMadeOnce() {
    run(new Trial("trial").rounds(3).add("slow", Runner.M4RI, 25_000).add("fast", Runner.M4RI, 1));

    assertThat(requests).containsExactly("25000", "1", "1", "1");
  }

  @Test
  void aFailureIsRecordedAndTheOthersGoOn() {
    Measured measured =
        run(
            new Trial("trial")
                .add("bad", Runner.JAVA, "nonsense")
                .add("absent", Runner.STIM, 1)
                .add("good", Runner.JAVA, 1));

    assertThat(measured.failures()).containsOnlyKeys("trial, bad");
    assertThat(measured.trial("trial").entries()).containsOnlyKeys("good");
  }

  @Test
  void aTrialThatNeedsAnAbsentRunnerIsLeftOut() {
    Measured measured = run(new Trial("trial").needing(Runner.GMSH).add("ours", Runner.JAVA, 1));

    assertThat(measured.trials()).isEmpty();
    assertThat(measured.failures()).isEmpty();
  }

  /** A request is the time that it takes. */
  private Measured run(Trial trial) {
    Worker worker =
        new ScriptedWorker(
            request -> {
              requests.add(request);
              return Double.parseDouble(request);
            });
    return new Session(
            Map.of(Runner.JAVA, () -> worker, Runner.M4RI, () -> worker), false, line -> {})
        .run(List.of(trial), Measured.NOTHING.machine());
  }
}
