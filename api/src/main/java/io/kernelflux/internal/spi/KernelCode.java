package io.kernelflux.internal.spi;

/**
 * A kernel as a back end gets it.
 *
 * @param name what messages call it
 * @param entry the name of its function in the source
 * @param lanes the size of a group
 * @param fewestLanes a back end may use any divisor of {@code lanes} that is no smaller than this
 * @param phase whether it belongs to a loop, and so takes an iteration as its last argument
 */
public record KernelCode(
    String name, String entry, int lanes, int fewestLanes, boolean phase, Needs needs, Body body) {
  /** What a kernel asks of the compiler and the launch. */
  public enum Needs {
    NOTHING,
    /** The prelude's {@code KF_FENCE} and {@code KF_LOAD} must order memory across groups. */
    DEVICE_FENCE,
    /** That too, and all groups must run at once. */
    COOPERATIVE_LAUNCH,
    /** It launches other kernels of its source. */
    DEVICE_RUNTIME,
    /** Its source is PTX, for the driver to load as it is. */
    NO_COMPILER
  }

  /** What a kernel does. Equal bodies give equal sources. */
  public interface Body {
    String render(KernelCode code, Dialect dialect, int lanes);

    /** Whether it is rendered as loops over its lanes, for a dialect that asks for that. */
    default boolean loopsOverLanes(KernelCode code) {
      return false;
    }
  }

  /**
   * The whole text to compile, for groups of so many lanes.
   *
   * @throws KernelCompileException if the kernel is wrong, or not for this dialect
   */
  public String source(Dialect dialect, int groupLanes) {
    return body.render(this, dialect, groupLanes);
  }
}
