package io.kernelflux.benchmarks.suite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.sun.management.HotSpotDiagnosticMXBean;
import io.kernelflux.DeviceInfo;
import io.kernelflux.benchmarks.results.Machine;
import io.kernelflux.benchmarks.workloads.Commands;
import io.kernelflux.benchmarks.workloads.JavaWorker;
import io.kernelflux.benchmarks.workloads.Worker;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds out what this machine has, and builds the workers that are written in C. */
public final class Survey {
  private static final String VECTORS = "--add-modules=jdk.incubator.vector";

  private final Path root;
  private final Path scratch;
  private final Map<Runner, Supplier<Worker>> workers = new EnumMap<>(Runner.class);
  private final Map<String, String> present = new LinkedHashMap<>();
  private final Map<String, String> missing = new LinkedHashMap<>();

  /** Looks for the GPUs, or else for the other devices and the peers. */
  public Survey(
      Path root,
      Setting setting,
      boolean onGpus,
      Map<String, String> absentBackEnds,
      List<String> pythons) {
    this.root = root;
    this.scratch = setting.scratch();
    findJava();
    findDevices(setting, onGpus, absentBackEnds);
    if (!onGpus) {
      findM4ri();
      findPython(Runner.STIM, "Stim", "stim_worker.py", "`quantumlib-stim`", pythons);
      findPython(
          Runner.SCIKIT_FEM, "scikit-fem", "skfem_worker.py", "`scikit-fem` and `pyamg`", pythons);
      findPython(Runner.GMSH, "Gmsh", "gmsh_worker.py", "`python-gmsh`", pythons);
      findLimits();
    }
  }

  public Map<Runner, Supplier<Worker>> workers() {
    return workers;
  }

  public Machine machine() {
    return new Machine(Processor.name(), Processor.physicalCores(), present, missing);
  }

  private void findJava() {
    int vectorBytes =
        Integer.parseInt(
            ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .getVMOption("MaxVectorSize")
                .getValue());
    present.put("System", System.getProperty("os.name") + " on " + System.getProperty("os.arch"));
    present.put(
        "Java",
        "%s %s, with %d-bit vectors and %d threads"
            .formatted(
                System.getProperty("java.vm.name"),
                System.getProperty("java.version"),
                8 * vectorBytes,
                Runtime.getRuntime().availableProcessors()));
    offer(Runner.JAVA, java(VECTORS));
    offer(Runner.HALF_WIDTH, java(VECTORS, "-XX:MaxVectorSize=" + vectorBytes / 2));
    offer(Runner.NO_VECTOR_API, java());
    offer(Runner.SMALL_HEAP, java(VECTORS, "-Xmx1g"));
    List<String> pinned = List.of("taskset", "-c", Processor.firstAllowed());
    if (outputOf(concat(pinned, List.of("true"))).isPresent()) {
      offer(Runner.ONE_CORE, concat(pinned, java(VECTORS)));
    } else {
      missing.put("Pinning to one core", "It needs Linux and `taskset`, from util-linux.");
    }
  }

  private void findDevices(Setting setting, boolean onGpus, Map<String, String> absentBackEnds) {
    String noDriver = "No OpenCL driver offers one. Install %s.";
    Map<Place, String> remedies =
        Map.of(
            Place.OPENCL_CPU, noDriver.formatted("PoCL (Debian: `pocl-opencl-icd`)"),
            Place.OPENCL_GPU, noDriver.formatted("a GPU and its maker's driver"),
            Place.CUDA, absentBackEnds.getOrDefault("cuda", "Install NVIDIA's driver and NVRTC."));
    for (Place place : Place.values()) {
      DeviceInfo device = setting.devices().get(place);
      if (place.isJvm() || place.isGpu() != onGpus) {
        continue;
      }
      if (device == null) {
        missing.put(place.label(), requireNonNull(remedies.get(place)));
      } else {
        present.put(place.label(), device.name());
      }
    }
  }

  private void findM4ri() {
    if (compile(Runner.M4RI, "m4ri", "-lm4ri", "-lm")) {
      present.put(
          "M4RI",
          outputOf(List.of("pkg-config", "--modversion", "m4ri"))
              .orElse("Of a version unknown to pkg-config"));
    } else {
      missing.put("M4RI", "Install it and a C compiler (Debian: `libm4ri-dev` and `gcc`).");
    }
  }

  /** Takes the first interpreter that has the peer. */
  private void findPython(
      Runner runner, String peer, String worker, String packages, List<String> pythons) {
    for (String python : pythons) {
      // Without -B, Python would leave a cache of the workers in the checkout.
      List<String> command = List.of(python, "-B", source(worker));
      Optional<String> version = outputOf(concat(command, List.of("--version")));
      if (version.isPresent()) {
        present.put(peer, version.get());
        offer(runner, command);
        return;
      }
    }
    missing.put(
        peer, "Install conda-forge's " + packages + ", and name its Python with `--python`.");
  }

  private void findLimits() {
    if (!compile(Runner.LIMITS, "limits", "-march=native")) {
      missing.put("The limit of table lookups", "Install a C compiler (Debian: `gcc`).");
    }
  }

  private boolean compile(Runner runner, String name, String... flags) {
    String program = scratch.resolve(name).toString();
    boolean built =
        outputOf(concat(List.of("cc", "-O2", "-o", program, source(name + ".c")), List.of(flags)))
            .isPresent();
    if (built) {
      offer(runner, List.of(program));
    }
    return built;
  }

  private void offer(Runner runner, List<String> command) {
    workers.put(runner, () -> new ProcessWorker(command, scratch));
  }

  private String source(String name) {
    return root.resolve("tests/benchmarks/workers").resolve(name).toString();
  }

  private List<String> java(String... flags) {
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .map(entry -> Path.of(entry).toAbsolutePath().toString())
            .collect(joining(File.pathSeparator));
    return concat(
        concat(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()),
            List.of(flags)),
        List.of(
            "-XX:+UseG1GC",
            "-XX:MaxRAMPercentage=50",
            "--enable-native-access=ALL-UNNAMED",
            "-Djava.io.tmpdir=" + scratch,
            "-D" + Commands.ROOT + "=" + root,
            "-cp",
            classPath,
            JavaWorker.class.getName()));
  }

  private static List<String> concat(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  /** Empty if the program is absent or fails. */
  private static Optional<String> outputOf(List<String> command) {
    try {
      Process process =
          new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
      return process.onExit().join().exitValue() == 0 ? Optional.of(output) : Optional.empty();
    } catch (IOException absent) {
      return Optional.empty();
    }
  }
}
