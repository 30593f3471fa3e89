package io.kernelflux.internal.check;

import static io.kernelflux.DeviceCheck.Outcome.FAILED;
import static io.kernelflux.DeviceCheck.Outcome.PASSED;
import static io.kernelflux.DeviceCheck.Outcome.SKIPPED;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.DeviceCheck;
import io.kernelflux.DeviceException;
import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceLostException;
import io.kernelflux.Devices;
import io.kernelflux.internal.cache.KernelCache;
import io.kernelflux.internal.device.Discovery.Found;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

class CheckerTest {
  private static final Found GPU = gpu("cuda:0", "A", "1.0");
  private static final Mono<?> RIGHT = Mono.empty();
  private static final Mono<?> WRONG =
      Mono.fromRunnable(() -> KnownAnswers.requireEqual("The sum", 5, 4));

  @TempDir Path folder;

  private record Part(String part, boolean needsDouble, List<Mono<?>> runs)
      implements KnownAnswers {
    Part(String part, Mono<?>... runs) {
      this(part, false, List.of(runs));
    }

    @Override
    public List<KnownAnswers.Test> testsFor(DeviceInfo device) {
      return runs.stream()
          .map(run -> new KnownAnswers.Test("test", needsDouble, on -> run))
          .toList();
    }
  }

  @Test
  void aPassIsRememberedOnlyForItsDeviceDriverLibraryAndParts() {
    Part one = new Part("one", RIGHT);
    assertThat(verdicts("1", one).hasPassed(GPU)).isFalse();

    assertThat(check(verdicts("1", one)).report()).endsWith("auto may now take it.\n");

    assertThat(verdicts("1", one).hasPassed(GPU)).isTrue();
    assertThat(verdicts("2", one).hasPassed(GPU)).isFalse();
    assertThat(verdicts("1", one, new Part("two", RIGHT)).hasPassed(GPU)).isFalse();
    assertThat(
            Stream.of(
                gpu("cuda:1", "A", "1.0"), gpu("cuda:0", "B", "1.0"), gpu("cuda:0", "A", "1.1")))
        .noneMatch(verdicts("1", one)::hasPassed);
  }

  @Test
  void aWrongAnswerIsReportedTheOthersRunAndAnEarlierPassIsWithdrawn() {
    Part one = new Part("one", RIGHT);
    check(verdicts("1", one));

    DeviceCheck check = check(verdicts("1", new Part("two", WRONG), one));

    assertThat(outcomes(check)).containsExactly(FAILED, PASSED);
    assertThat(check.report()).contains("The sum is 5, but should be 4.", "cuda:0 FAILED");
    assertThat(verdicts("1", one).hasPassed(GPU)).isFalse();
  }

  @Test
  void nothingRunsOnceTheDeviceIsLost() {
    Mono<?> fault = Mono.error(new DeviceLostException("gone"));

    assertThat(outcomes(check(verdicts("1", new Part("one", RIGHT, fault, RIGHT)))))
        .containsExactly(PASSED, FAILED, SKIPPED);
  }

  @Test
  void aTestThatNeverEndsFails() {
    Mono<Device> opened = Mono.just(Devices.jvm());
    Checker checker = new Checker(GPU, verdicts("1", new Part("one", Mono.never(), RIGHT)));

    StepVerifier.withVirtualTime(() -> checker.run(opened))
        .thenAwait(Duration.ofMinutes(2))
        .assertNext(check -> assertThat(outcomes(check)).containsExactly(FAILED, SKIPPED))
        .verifyComplete();
  }

  @Test
  void aDeviceThatDoesNotOpenFails() {
    Mono<Device> opening = Mono.error(new DeviceException("busy"));

    DeviceCheck check =
        new Checker(GPU, verdicts("1", new Part("one", RIGHT))).run(opening).block();

    assertThat(check.passed()).isFalse();
    assertThat(check.report()).contains("opening", "busy");
  }

  @Test
  void aTestInDoubleIsSkippedWhereThereIsNone() {
    Verdicts verdicts = verdicts("1", new Part("one", true, List.of(WRONG)));

    DeviceCheck check =
        new Checker(new Found(GPU.info(), false, "1.0"), verdicts).run(Devices.open("jvm")).block();

    assertThat(outcomes(check)).containsExactly(SKIPPED);
    assertThat(check.passed()).isTrue();
  }

  @Test
  void withoutACacheFolderAPassLastsForTheProcessAndTheReportSaysSo() {
    Verdicts verdicts =
        new Verdicts(KernelCache.OFF, new HashMap<>(), "1", List.of(new Part("one", RIGHT)));

    assertThat(check(verdicts).report()).contains("auto will not remember");

    assertThat(verdicts.hasPassed(GPU)).isTrue();
  }

  /** As a new process has them. */
  private Verdicts verdicts(String library, KnownAnswers... parts) {
    return new Verdicts(KernelCache.in(folder), new HashMap<>(), library, List.of(parts));
  }

  private static DeviceCheck check(Verdicts verdicts) {
    return new Checker(GPU, verdicts).run(Devices.open("jvm")).block();
  }

  private static Stream<DeviceCheck.Outcome> outcomes(DeviceCheck check) {
    return check.results().stream().map(DeviceCheck.Result::outcome);
  }

  private static Found gpu(String id, String name, String driver) {
    return new Found(
        new DeviceInfo(id, name, DeviceInfo.Type.GPU, 1, 1, 1, List.of()), true, driver);
  }
}
