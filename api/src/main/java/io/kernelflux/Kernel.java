package io.kernelflux;

import io.kernelflux.internal.kernel.KernelDefinition;
import io.kernelflux.internal.kernel.SourceText;
import java.util.Map;

/**
 * A function for devices to run, written once in the kernel language. Immutable, and tied to no
 * device: each compiles it at its first launch.
 */
public interface Kernel {
  /**
   * A kernel from source text with one {@code KERNEL} function.
   *
   * @throws KernelCompileException if that function's signature cannot be read
   */
  static Kernel of(String source) {
    return new KernelDefinition(SourceText.of(source));
  }

  /** Like {@link #of}, from resource files beside {@code owner}, joined in this order. */
  static Kernel resource(Class<?> owner, String... files) {
    return new KernelDefinition(SourceText.load(owner, files));
  }

  /** The name of its {@code KERNEL} function. */
  String name();

  /**
   * Adds compile-time constants: finite {@code int}, {@code long}, {@code float} or {@code double}.
   */
  Kernel withConstants(Map<String, ? extends Number> constants);

  /** Makes {@code REAL} float or double. It is double unless set. */
  Kernel withPrecision(ElementType<?> real);

  /**
   * Makes a name in capitals stand for a type, as {@code REAL} does, so that one source serves
   * several. If a parameter's type is a name that is not set, a launch cannot be begun.
   */
  Kernel withType(String name, ElementType<?> type);

  /** Sets {@code LANES}, the size of a group: 256 unless set, and at most 1,024. */
  Kernel withLanes(int lanes);

  /**
   * Says that a group kernel is still right if {@code LANES} is any divisor of its number of lanes
   * that is at least this. A device that cannot run the whole number then takes the largest that it
   * can, where it would otherwise refuse the kernel. The number of groups stays the same. An index
   * kernel always adapts.
   */
  Kernel withFewestLanes(int fewest);

  /** Adds what the JVM device runs in place of a group kernel. */
  Kernel withJavaTwin(GroupFunction twin);

  /** Begins a launch of an index kernel, one that uses {@code INDEX}, over fewer than 2^31. */
  Grid over(long indices);

  /** Begins a launch of a group kernel. */
  Grid groups(int count);

  /** A kernel and the size of its launch. */
  interface Grid {
    /**
     * Completes the launch with an argument for each parameter: a number, a {@link DeviceBuffer},
     * or for {@code IN} a {@link ConstantArray}.
     *
     * @throws IllegalArgumentException if an argument does not fit its parameter, or one buffer is
     *     given twice and not only to be read
     */
    Launch with(Object... arguments);
  }
}
