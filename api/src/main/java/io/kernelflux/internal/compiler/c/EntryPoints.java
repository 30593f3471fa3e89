package io.kernelflux.internal.compiler.c;

import io.kernelflux.KernelCompileException;
import io.kernelflux.internal.compiler.tree.Unit;
import io.kernelflux.internal.compiler.tree.Vectors;
import io.kernelflux.internal.spi.Dialect;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.LoopControl;
import io.kernelflux.internal.spi.Resources;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A whole source for a back end: its prelude, the kernels, and an entry point around them.
 *
 * <p>An entry point takes what {@link Functions#parameters} lists. A phase's then takes the loop's
 * control buffer and the iteration. One that runs a chunk of a loop takes, for each phase, its
 * number of virtual groups and that list; then the control buffer, the number of iterations, the
 * three limits of {@code barrier-loop.h}, and the first iteration.
 */
public final class EntryPoints {
  private static final String SEMANTICS = Resources.read(EntryPoints.class, "semantics.h");
  private static final String STOP = "KF_STORE(kf_control, ~kf_iteration & 1, kf_iteration + 1)";

  private final Dialect dialect;
  private final KernelCode code;
  private final List<Functions> kernels = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();

  private EntryPoints(Dialect dialect, KernelCode code) {
    this.dialect = dialect;
    this.code = code;
  }

  /**
   * Renders a kernel, or the phases of a chunk.
   *
   * @param lanes how many a group has on this device
   */
  public static String render(KernelCode code, List<Unit> units, Dialect dialect, int lanes) {
    EntryPoints source = new EntryPoints(dialect, code);
    source.define("LANES", String.valueOf(lanes));
    source.text.append(dialect.prelude()).append(SEMANTICS);
    source.define("STOP", code.phase() ? STOP : "(void) 0");
    units.forEach(source::addKernel);
    switch (code.needs()) {
      case NOTHING -> source.addEntry(code.entry(), source.kernels.get(0), code.phase());
      case DEVICE_RUNTIME -> source.addLaunchLoop();
      default -> source.addBarrierLoop();
    }
    return source.text.toString();
  }

  private void addKernel(Unit unit) {
    Unit narrow = dialect.hasVectors() ? unit : Vectors.narrow(unit, 1);
    Functions kernel =
        new Functions(
            narrow,
            kernels.size(),
            code.needs() == KernelCode.Needs.NOTHING,
            dialect.loopsOverLanes());
    if (kernel.names.usesDouble() && !dialect.hasDouble()) {
      throw new KernelCompileException(
          "Kernel %s uses double, which \"%s\" lacks. Use float, or another device."
              .formatted(code.name(), dialect.device()));
    }
    kernels.add(kernel);
    text.append(kernel.text());
  }

  /** A phase does nothing once its loop has stopped. */
  private void addEntry(String name, Functions kernel, boolean isPhase) {
    text.append("KERNEL void " + name + "(" + String.join(", ", kernel.parameters().values()));
    if (isPhase) {
      text.append(kernel.parameters().isEmpty() ? "" : ", ")
          .append("KF_GLOBAL int* kf_control, int kf_offset");
    }
    text.append(") {\n");
    if (kernel.hasSharedMemory()) {
      text.append("  KF_GROUP_MEMORY " + kernel.name("shared") + " kf_memory;\n");
    }
    if (!isPhase) {
      text.append("  " + kernel.call("GROUP", "GROUPS", "0", "0", "&kf_memory") + "\n}\n");
      return;
    }
    text.append(
        """
          int kf_iteration = kf_control[%s] + kf_offset;
          int kf_stopped = kf_control[kf_iteration & 1];
          if (kf_stopped != 0 && GROUP == 0 && LANE == 0) kf_control[~kf_iteration & 1] = kf_stopped;
          if (kf_stopped == 0) { %s }
        }
        """
            .formatted(
                LoopControl.ITERATION_BASE,
                kernel.call("GROUP", "GROUPS", "kf_iteration", "kf_control", "&kf_memory")));
  }

  private void addBarrierLoop() {
    boolean cooperative = code.needs() == KernelCode.Needs.COOPERATIVE_LAUNCH;
    StringBuilder memory = new StringBuilder();
    StringBuilder phases = new StringBuilder();
    for (Functions kernel : kernels) {
      String field = kernel.name("field");
      memory.append(kernel.hasSharedMemory() ? kernel.name("shared") + " " + field + "; " : "");
      String groups = kernel.name("groups");
      String call =
          kernel.call("kf_group", groups, "kf_iteration", "kf_control", "&kf_memory." + field);
      // The next virtual group reuses the group memory.
      String handOver = kernel.hasSharedMemory() ? " BARRIER;" : "";
      phases.append("KF_PHASE(" + groups + ", " + call + handOver + ") ");
    }
    define("KF_ALL_RUN_AT_ONCE", cooperative ? "1" : "0");
    define("KF_PHASE_MEMORY", memory.toString());
    addDriver("barrier-loop.h", phases);
  }

  private void addLaunchLoop() {
    StringBuilder launches = new StringBuilder();
    for (Functions kernel : kernels) {
      String lanes = String.valueOf(kernel.unit().lanes());
      define("LANES", lanes);
      addEntry(kernel.name("phase"), kernel, true);
      List<String> arguments =
          new ArrayList<>(List.of(kernel.name("phase"), kernel.name("groups"), lanes));
      arguments.addAll(kernel.parameters().keySet());
      launches.append("KF_PHASE(" + String.join(", ", arguments) + ", kf_control, kf_first) ");
    }
    define("LANES", "1");
    addDriver("launch-loop.h", launches);
  }

  private void addDriver(String file, CharSequence phases) {
    Map<String, String> parameters = new LinkedHashMap<>();
    for (Functions kernel : kernels) {
      parameters.put(kernel.name("groups"), "int " + kernel.name("groups"));
      parameters.putAll(kernel.parameters());
    }
    define("KF_PHASE_PARAMETERS", String.join(", ", parameters.values()));
    define("KF_PHASE_ARGUMENTS", String.join(", ", parameters.keySet()));
    define("KF_PHASES", phases.toString());
    define("KF_FAILURE", "" + LoopControl.FAILURE);
    define("KF_TIMED_OUT", "(" + LoopControl.TIMED_OUT + ")");
    define("KF_TICKETS", "" + LoopControl.TICKETS);
    define("KF_MEMBERS", "" + LoopControl.MEMBERS);
    define("KF_ARRIVALS", "" + LoopControl.ARRIVALS);
    text.append(Resources.read(EntryPoints.class, file));
  }

  private void define(String name, String value) {
    text.append("#undef " + name + "\n#define " + name + " " + value + "\n");
  }
}
