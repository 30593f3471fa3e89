package io.kernelflux.internal.kernel;

import io.kernelflux.LoopStrategy;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.KernelCode.Needs;
import io.kernelflux.internal.spi.LoopControl;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Generates the one kernel that runs a chunk of a loop's iterations on the device.
 *
 * <p>It takes, for each phase, its number of virtual groups and its arguments; then the control
 * buffer, the number of iterations, the three limits of {@code barrier-loop.kernel}, and the first
 * iteration.
 */
final class ChunkSource {
  private static final String ENTRY = "kf_loop";
  private static final String BARRIER_LOOP =
      SourceText.load(ChunkSource.class, "barrier-loop.kernel").text();
  private static final String LAUNCH_LOOP =
      SourceText.load(ChunkSource.class, "launch-loop.kernel").text();
  private static final Map<String, Integer> CONTROL_SLOTS =
      Map.of(
          "KF_FAILURE", LoopControl.FAILURE,
          "KF_TIMED_OUT", LoopControl.TIMED_OUT,
          "KF_TICKETS", LoopControl.TICKETS,
          "KF_MEMBERS", LoopControl.MEMBERS,
          "KF_ARRIVALS", LoopControl.ARRIVALS);

  private final List<Unit> units;
  private final StringBuilder text = new StringBuilder();

  private ChunkSource(List<KernelDefinition> phases) {
    units = IntStream.range(0, phases.size()).mapToObj(i -> new Unit(phases.get(i), i)).toList();
    new TreeMap<>(CONTROL_SLOTS).forEach((name, slot) -> define(name, "(" + slot + ")"));
    StringJoiner parameters = new StringJoiner(", ");
    StringJoiner arguments = new StringJoiner(", ");
    for (Unit unit : units) {
      parameters.add("int " + unit.name("kf_groups"));
      arguments.add(unit.name("kf_groups"));
      NativeSource.declarations(unit).forEach(parameters::add);
      unit.parameters().forEach(parameter -> arguments.add(parameter.name()));
    }
    define("KF_PHASE_PARAMETERS", parameters.toString());
    define("KF_PHASE_ARGUMENTS", arguments.toString());
    // One phase writes what the next reads, so no buffer is constant or unaliased here.
    text.append(NativeSource.ALIASED_OUT).append("#undef IN\n");
    define("IN(T)", "KF_GLOBAL const T*");
  }

  static KernelCode generate(List<KernelDefinition> phases, LoopStrategy strategy) {
    ChunkSource source = new ChunkSource(phases);
    boolean launches = strategy == LoopStrategy.DEVICE_LAUNCH;
    boolean cooperative = strategy == LoopStrategy.NATIVE_BARRIER;
    String text = launches ? source.launchLoop() : source.barrierLoop(cooperative);
    return new KernelCode(
        ENTRY,
        NativeSource.finishLoop(text),
        launches ? 1 : phases.get(0).lanes(),
        launches ? 1 : phases.stream().mapToInt(KernelDefinition::fewestLanes).max().orElseThrow(),
        true,
        List.of(),
        null,
        null,
        launches
            ? Needs.DEVICE_RUNTIME
            : cooperative ? Needs.COOPERATIVE_LAUNCH : Needs.DEVICE_FENCE,
        phases.stream().map(KernelDefinition::phaseCode).toList());
  }

  private String barrierLoop(boolean cooperative) {
    StringBuilder memory = new StringBuilder();
    StringBuilder phases = new StringBuilder();
    for (Unit unit : units) {
      text.append(unit.text());
      String field = unit.name("kf_field");
      if (unit.hasSharedMemory()) {
        memory.append(unit.name("kf_shared") + " " + field + "; ");
      }
      String groups = unit.name("kf_groups");
      String call =
          unit.call("kf_group", groups, "kf_iteration", "kf_control", "&kf_memory." + field);
      // The next virtual group reuses the group memory. PoCL needs the barrier even without any.
      String handOver = unit.hasSharedMemory() || !cooperative ? " BARRIER;" : "";
      phases.append("KF_PHASE(" + groups + ", " + call + handOver + ") ");
    }
    define("KF_ALL_RUN_AT_ONCE", cooperative ? "1" : "0");
    define("KF_PHASE_MEMORY", memory.toString());
    define("KF_PHASES", phases.toString());
    return text + BARRIER_LOOP;
  }

  private String launchLoop() {
    StringBuilder launches = new StringBuilder();
    for (Unit unit : units) {
      String child = unit.name("kf_phase");
      text.append(unit.text()).append(NativeSource.phaseEntry(child, unit));
      List<String> arguments = new ArrayList<>();
      arguments.addAll(
          List.of(child, unit.name("kf_groups"), String.valueOf(unit.kernel().lanes())));
      unit.parameters().forEach(parameter -> arguments.add(parameter.name()));
      launches.append("KF_PHASE(" + String.join(", ", arguments) + ", kf_control, kf_first) ");
    }
    define("KF_PHASES", launches.toString());
    return text + "#undef LANES\n#define LANES 1\n" + LAUNCH_LOOP;
  }

  private void define(String name, String value) {
    text.append("#define " + name + " " + value + "\n");
  }
}
