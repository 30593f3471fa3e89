package io.kernelflux.benchmarks.sections;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceInfo;
import io.kernelflux.LoopStrategy;
import io.kernelflux.benchmarks.report.Pages;
import io.kernelflux.benchmarks.report.Report;
import io.kernelflux.benchmarks.report.Target;
import io.kernelflux.benchmarks.results.Measured;
import io.kernelflux.benchmarks.suite.Runner;
import io.kernelflux.benchmarks.suite.ScriptedWorker;
import io.kernelflux.benchmarks.suite.Session;
import io.kernelflux.benchmarks.suite.Setting;
import io.kernelflux.benchmarks.suite.Trial;
import io.kernelflux.benchmarks.workloads.JavaWorker;
import io.kernelflux.benchmarks.workloads.Worker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SectionsTest {
  private static final Path CHECKOUT = Path.of("../..");

  @TempDir Path folder;

  @Test
  void withEveryDeviceAndPeerEveryTargetIsMeasuredAndEveryBlockIsFilled() throws IOException {
    List<DeviceInfo> devices =
        List.of(
            device("jvm", DeviceInfo.Type.JVM),
            device("opencl:0", DeviceInfo.Type.CPU),
            device("cuda:0", DeviceInfo.Type.GPU));
    Map<Runner, Supplier<Worker>> workers = new EnumMap<>(Runner.class);
    Stream.of(Runner.values())
        .forEach(runner -> workers.put(runner, () -> new ScriptedWorker(String::length)));

    Setting setting = Setting.of(devices, false, folder);
    Report report =
        Section.reportOf(
            run(Section.all(), setting, false, workers),
            run(Section.all(), setting, true, workers));
    Pages.write(report, CHECKOUT, folder);

    assertThat(report.targets())
        .noneMatch(target -> target.verdict() == Target.Verdict.NOT_MEASURED);
    assertThat(folder.resolve("docs/performance.md"))
        .content(UTF_8)
        .doesNotContain("Not measured.", "NaN");
    assertThat(folder.resolve("README.md")).content(UTF_8).contains("| kernelflux, CUDA |");
    assertThat(folder.resolve("docs/images").toFile().list()).hasSize(2);
  }

  @Test
  void withoutResultsNoTargetIsJudged() {
    assertThat(Section.reportOf(Map.of(), Map.of()).targets())
        .isNotEmpty()
        .allMatch(target -> target.verdict() == Target.Verdict.NOT_MEASURED);
  }

  /** The command's section is left out, since it needs the packaged command. */
  @Test
  void everyWorkloadRunsOnTheJvmDevice() {
    Setting setting = Setting.of(List.of(device("jvm", DeviceInfo.Type.JVM)), true, folder);
    List<Section> sections =
        Section.all().stream().filter(section -> !(section instanceof CommandSection)).toList();

    Map<String, Measured> results =
        run(
            sections,
            setting,
            false,
            Map.of(
                Runner.JAVA,
                JavaWorker::new,
                Runner.ONE_CORE,
                JavaWorker::new,
                Runner.SMALL_HEAP,
                JavaWorker::new));

    assertThat(results.values())
        .allSatisfy(measured -> assertThat(measured.failures()).isEmpty())
        .allSatisfy(measured -> assertThat(measured.trials()).isNotEmpty());
  }

  @Test
  void anEliminationSkipsTheLinesLeftOfItsPanel() {
    assertThat(Lookups.toCanonicalize(64)).isEqualTo(64 * 2 * 8);
    assertThat(Lookups.toCanonicalize(1024)).isEqualTo(1024 * (8 * 4 + 8 * 3) * 8);
  }

  private static Map<String, Measured> run(
      List<Section> sections,
      Setting setting,
      boolean onGpus,
      Map<Runner, Supplier<Worker>> workers) {
    Map<String, Measured> results = new TreeMap<>();
    for (Section section : sections) {
      Session session = new Session(workers, setting.quick(), line -> {});
      List<Trial> trials = section.trials(setting).stream().map(all -> all.only(onGpus)).toList();
      results.put(section.name(), session.run(trials, Measured.NOTHING.machine()));
    }
    return results;
  }

  private static DeviceInfo device(String id, DeviceInfo.Type type) {
    List<LoopStrategy> strategies =
        type == DeviceInfo.Type.GPU
            ? List.of(
                LoopStrategy.HOST_ASYNC, LoopStrategy.NATIVE_BARRIER, LoopStrategy.ATOMIC_BARRIER)
            : List.of(LoopStrategy.HOST_ASYNC);
    return new DeviceInfo(id, id, type, 2, 1L << 30, 1L << 30, strategies);
  }
}
