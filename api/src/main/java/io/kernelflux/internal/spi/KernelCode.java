package io.kernelflux.internal.spi;

import io.kernelflux.GroupFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A kernel as a back end gets it.
 *
 * @param entry the name of the kernel function
 * @param source the text to compile after the back end's prelude, which defines the language's
 *     macros; its {@code #line} directives name the user's files
 * @param lanes the size of a group
 * @param fewestLanes a back end may use any divisor of {@code lanes} that is no smaller than this,
 *     by defining {@code KF_LANE_LIMIT} as that
 * @param phase whether it belongs to a loop, and so takes an iteration as its last argument
 * @param parameters the names of the parameters that the user declared. An index kernel's number of
 *     indices follows them, and then a phase's control buffer.
 * @param twin what the JVM device runs in place of a group kernel
 * @param indexSource what the JVM device compiles for an index kernel
 * @param phases the phases that it runs, if it runs a chunk of a loop
 */
public record KernelCode(
    String entry,
    String source,
    int lanes,
    int fewestLanes,
    boolean phase,
    List<String> parameters,
    @Nullable GroupFunction twin,
    @Nullable IndexSource indexSource,
    Needs needs,
    List<KernelCode> phases) {

  /** What a kernel asks of the compiler and the launch. */
  public enum Needs {
    NOTHING,
    /** The prelude's {@code KF_FENCE} and {@code KF_LOAD} must order memory across groups. */
    DEVICE_FENCE,
    /** That too, and all groups must run at once. */
    COOPERATIVE_LAUNCH,
    /** It launches other kernels of its source. */
    DEVICE_RUNTIME
  }

  /** An ordinary group kernel. */
  public KernelCode(
      String entry,
      String source,
      int lanes,
      boolean phase,
      List<String> parameters,
      @Nullable GroupFunction twin) {
    this(entry, source, lanes, lanes, phase, parameters, twin, null, Needs.NOTHING, List.of());
  }
}
