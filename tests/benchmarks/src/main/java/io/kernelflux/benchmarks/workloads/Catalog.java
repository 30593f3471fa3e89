package io.kernelflux.benchmarks.workloads;

import static io.kernelflux.cli.workloads.Workload.await;
import static java.lang.Integer.parseInt;
import static java.util.Objects.requireNonNull;

import io.kernelflux.Device;
import io.kernelflux.DeviceOptions;
import io.kernelflux.Devices;
import io.kernelflux.LoopStrategy;
import io.kernelflux.cli.workloads.CopyBaseline;
import io.kernelflux.cli.workloads.DecWorkloads;
import io.kernelflux.cli.workloads.EmptyLoop;
import io.kernelflux.cli.workloads.StabilizerWorkloads;
import io.kernelflux.cli.workloads.TensorWorkloads;
import io.kernelflux.cli.workloads.Workload;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import reactor.core.publisher.Mono;

/**
 * Prepares workloads from requests, and keeps them and their devices. A request is a name, a device
 * and arguments, with spaces between. The device is an id, or {@code jvm/N} for N threads.
 *
 * <pre>
 * canonicalize DEVICE QUBITS STRATEGY     loop DEVICE STRATEGY
 * surface DEVICE QUBITS                   launch DEVICE WAY
 * form DEVICE QUBITS OPERATION            busy DEVICE QUBITS read|cancel
 * host-to-host DEVICE QUBITS              idle DEVICE MILLISECONDS
 * batch DEVICE STATES                     copy DEVICE BYTES
 * column-by-column jvm STATES             permute|plan|tensor-copy DEVICE CASE
 * circuit DEVICE NAME SIZE WAY            dec DEVICE SIDE NAME
 * command jvm NAME [ARGUMENT]             two-phases DEVICE FLOATS ITERATIONS STRATEGY
 * peak REQUEST                            kernel DEVICE NAME SIDE checked|unchecked
 * detect DEVICE DISTANCE STEPS            dec DEVICE FILE as-written|shuffled NAME
 * decode DEVICE CODE SHOTS                bound DEVICE WEIGHT
 * algebra DEVICE NAME SIZE ours|bare
 * dmrg DEVICE SYMMETRY SPIN SITES BOND
 * poisson DEVICE DIMENSION SIDE
 * </pre>
 */
public final class Catalog implements AutoCloseable {
  /** A fact of {@code peak}: the most device memory that the workload took, data included. */
  public static final String PEAK_BYTES = "peakBytes";

  /** A fact of {@code idle}. */
  public static final String CPU_NANOS = "cpuNanos";

  private final Map<String, Device> devices = new HashMap<>();
  private final Map<String, Workload> workloads = new HashMap<>();
  private final Map<Integer, Tableau> states = new HashMap<>();
  private final Map<List<?>, DecWorkloads> meshes = new HashMap<>();

  public Workload get(String request) {
    return workloads.computeIfAbsent(request, unused -> prepare(List.of(request.split(" "))));
  }

  /** Frees the workloads. The devices stay open, and keep their compiled kernels. */
  public void clear() {
    workloads.values().forEach(Workload::close);
    workloads.clear();
    states.clear();
    meshes.clear();
  }

  @Override
  public void close() {
    clear();
    devices.values().forEach(device -> device.close().block());
  }

  private Workload prepare(List<String> words) {
    if (words.get(0).equals("peak")) {
      return peakOf(words.subList(1, words.size()));
    }
    return prepare(devices.computeIfAbsent(words.get(1), Catalog::open), words);
  }

  private Workload prepare(Device device, List<String> words) {
    String first = words.get(2);
    String last = words.get(words.size() - 1);
    return switch (words.get(0)) {
      case "canonicalize" ->
          StabilizerWorkloads.canonicalize(device, state(first), LoopStrategy.valueOf(last));
      case "surface" ->
          StabilizerWorkloads.canonicalize(
              device, SurfaceCode.near(parseInt(first)), LoopStrategy.AUTO);
      case "form" -> StabilizerWorkloads.operation(device, state(first), Forms.named(last));
      case "host-to-host" -> Workload.of(Stabilizers.on(device).canonicalize(state(first)));
      case "batch" -> Batches.onDevice(device, parseInt(first));
      case "column-by-column" -> Batches.columnByColumn(parseInt(first));
      case "circuit" -> Circuits.run(device, Circuits.named(first, parseInt(words.get(3))), last);
      case "detect" -> Memories.detect(device, parseInt(first), parseInt(last));
      case "errors" -> Memories.errors(parseInt(first));
      case "decode" -> Bicycles.decode(device, first, parseInt(last));
      case "bound" -> Bicycles.bound(device, parseInt(first));
      case "loop" -> EmptyLoop.on(device, LoopStrategy.valueOf(first));
      case "two-phases" ->
          TwoPhaseLoop.on(
              device, parseInt(first), parseInt(words.get(3)), LoopStrategy.valueOf(last));
      case "kernel" ->
          UserKernels.named(device, first, parseInt(words.get(3)), last.equals("checked"));
      case "launch" -> Launches.named(device, first);
      case "busy" -> Responsiveness.besideLoop(device, state(first), last);
      case "idle" -> Responsiveness.idle(device, Duration.ofMillis(parseInt(first)));
      case "copy" -> CopyBaseline.moving(device, parseInt(first), 1);
      case "permute" -> TensorWorkloads.operation(device, TensorCases.named(first));
      case "plan" -> TensorWorkloads.plan(device, TensorCases.named(first));
      case "tensor-copy" -> TensorWorkloads.copy(device, TensorCases.named(first));
      case "algebra" -> Algebra.named(device, first, parseInt(words.get(3)), last.equals("bare"));
      case "square" -> Algebra.square(device, first, parseInt(words.get(3)), last.equals("vendor"));
      case "dmrg" ->
          SpinChains.dmrg(
              device,
              first,
              Double.parseDouble(words.get(3)),
              parseInt(words.get(4)),
              parseInt(last));
      case "dec" -> dec(device, words.subList(2, words.size() - 1), last);
      case "poisson" -> Poissons.solve(device, parseInt(first), parseInt(last));
      case "command" -> Commands.named(device, first, last);
      default -> throw new IllegalArgumentException("There is no workload " + words.get(0) + ".");
    };
  }

  private Workload dec(Device device, List<String> mesh, String name) {
    return name.equals("setup")
        ? DecWorkloads.setUp(device, parseInt(mesh.get(0)))
        : meshes
            .computeIfAbsent(mesh, unused -> new DecWorkloads(Meshes.named(mesh)))
            .named(device, name);
  }

  /** A device remembers only one peak, so this opens another. */
  private Workload peakOf(List<String> words) {
    Device device = open(words.get(1));
    try (Workload workload = prepare(device, words)) {
      workload.millis();
      return Workload.of(Mono.empty())
          .with(Workload.SIZE, requireNonNull(workload.facts().get(Workload.SIZE)))
          .with(PEAK_BYTES, device.memory().peak());
    } finally {
      device.close().block();
    }
  }

  private Tableau state(String qubits) {
    return states.computeIfAbsent(parseInt(qubits), StabilizerWorkloads::denseState);
  }

  private static Device open(String name) {
    String[] parts = name.split("/", 2);
    DeviceOptions all = DeviceOptions.defaults();
    return await(
        Devices.open(parts[0], parts.length == 1 ? all : all.withThreads(parseInt(parts[1]))));
  }
}
