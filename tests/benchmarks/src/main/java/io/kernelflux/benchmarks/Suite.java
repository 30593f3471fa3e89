package io.kernelflux.benchmarks;

import static io.kernelflux.cli.workloads.Workload.await;

import io.kernelflux.Devices;
import io.kernelflux.benchmarks.report.Pages;
import io.kernelflux.benchmarks.results.Machine;
import io.kernelflux.benchmarks.results.Measured;
import io.kernelflux.benchmarks.results.ResultFile;
import io.kernelflux.benchmarks.sections.Section;
import io.kernelflux.benchmarks.suite.Place;
import io.kernelflux.benchmarks.suite.Session;
import io.kernelflux.benchmarks.suite.Setting;
import io.kernelflux.benchmarks.suite.Survey;
import io.kernelflux.benchmarks.suite.Trial;
import io.kernelflux.benchmarks.workloads.Commands;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** What {@code tests/benchmarks/run} starts. */
@Command(
    name = "tests/benchmarks/run",
    description = "Times kernelflux beside its peers, and writes the tables and plots of the docs.",
    footer =
        "Exits with 1 if a workload failed. A missed target or an absent peer is only reported.")
public final class Suite implements Callable<Integer> {
  private static final String RESULTS = "docs/performance.json";
  private static final String GPU_RESULTS = "docs/performance-gpu.json";

  @Parameters(
      paramLabel = "SECTION",
      completionCandidates = SectionNames.class,
      description = "Any of ${COMPLETION-CANDIDATES}. The others keep their results. Default: all.")
  private List<String> names = List.of();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Writes the pages, plots and results there, and not in the checkout.")
  private @Nullable Path out;

  @Option(
      names = "--quick",
      description = "Only shows that the suite works, at tiny sizes. Needs --out.")
  private boolean quick;

  @Option(
      names = "--gpu",
      description = "Times the GPUs, and not the processors and peers. Those keep their results.")
  private boolean onGpus;

  @Option(names = "--render", description = "Measures nothing: writes the pages from the results.")
  private boolean renderOnly;

  @Option(
      names = "--python",
      paramLabel = "FILE",
      defaultValue = "${env:STIM_PYTHON:-python3}",
      description =
          "An interpreter that has Stim, Gmsh, or scikit-fem and PyAMG; may be repeated. Default:"
              + " STIM_PYTHON, or else python3.")
  private List<String> pythons = new ArrayList<>();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Prints this.")
  @SuppressWarnings("UnusedVariable")
  private boolean help;

  @Spec
  @SuppressWarnings("NullAway.Init")
  private CommandSpec spec;

  private final Path root = Path.of(System.getProperty(Commands.ROOT, "")).toAbsolutePath();

  public static void main(String[] args) {
    System.exit(new CommandLine(new Suite()).execute(args));
  }

  @Override
  public Integer call() {
    List<Section> sections = chosenSections();
    try {
      return run(sections, out == null ? root : out) ? 0 : 1;
    } catch (IOException e) {
      System.err.println(e);
      return 1;
    }
  }

  private List<Section> chosenSections() {
    List<String> known = new SectionNames().names;
    for (String name : names) {
      require(known.contains(name), "There is no section " + name + ". Choose from " + known + ".");
    }
    require(!quick || out != null, "--quick would replace real results. Add --out DIR.");
    require(!renderOnly || names.isEmpty(), "--render writes every section, so name none.");
    return Section.all().stream()
        .filter(section -> !renderOnly && (names.isEmpty() || names.contains(section.name())))
        .toList();
  }

  private void require(boolean condition, String message) {
    if (!condition) {
      throw new ParameterException(spec.commandLine(), message);
    }
  }

  /** Writes after each section, so that an interrupted run loses only one. */
  private boolean run(List<Section> sections, Path target) throws IOException {
    Map<String, Measured> processors = stored(RESULTS, target);
    Map<String, Measured> gpus = stored(GPU_RESULTS, target);
    Map<String, Measured> results = onGpus ? gpus : processors;
    Path file = target.resolve(onGpus ? GPU_RESULTS : RESULTS);
    Pages.write(Section.reportOf(processors, gpus), root, target);
    boolean allRan = true;
    if (!sections.isEmpty()) {
      Devices.Inventory inventory = await(Devices.discover());
      Setting setting = Setting.of(inventory.devices(), quick, scratchFolder());
      Survey survey =
          new Survey(
              root,
              setting,
              onGpus,
              inventory.unavailable(),
              pythons.stream().map(Suite::interpreter).toList());
      Machine machine = survey.machine();
      machine
          .missing()
          .forEach((what, remedy) -> System.err.println("Missing: " + what + ". " + remedy));
      require(!onGpus || setting.places().stream().anyMatch(Place::isGpu), "There is no GPU.");
      for (Section section : sections) {
        Session session =
            new Session(
                survey.workers(), quick, line -> System.err.println(section.name() + ", " + line));
        List<Trial> trials = section.trials(setting).stream().map(all -> all.only(onGpus)).toList();
        Measured measured = session.run(trials, machine);
        allRan &= measured.failures().isEmpty();
        results.put(section.name(), measured);
        ResultFile.write(results, file);
        Pages.write(Section.reportOf(processors, gpus), root, target);
      }
    }
    System.out.println(
        "Targets: "
            + Section.reportOf(processors, gpus).tally()
            + " See "
            + target.resolve("docs/performance.md"));
    return allRan;
  }

  private Map<String, Measured> stored(String name, Path target) throws IOException {
    return ResultFile.read((Files.exists(target.resolve(name)) ? target : root).resolve(name));
  }

  /** Workers run in another folder, where a relative path would lead nowhere. */
  private static String interpreter(String python) {
    return python.contains(File.separator) ? Path.of(python).toAbsolutePath().toString() : python;
  }

  private static Path scratchFolder() throws IOException {
    Path folder = Files.createTempDirectory("kernelflux-suite");
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
                  FileUtils.deleteQuietly(folder.toFile());
                }));
    return folder;
  }

  private static final class SectionNames implements Iterable<String> {
    private final List<String> names = Section.all().stream().map(Section::name).toList();

    @Override
    public Iterator<String> iterator() {
      return names.iterator();
    }
  }
}
