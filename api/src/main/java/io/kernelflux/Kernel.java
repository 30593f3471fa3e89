package io.kernelflux;

import io.kernelflux.internal.compiler.syntax.Source;
import io.kernelflux.internal.kernel.KernelDefinition;
import io.kernelflux.internal.kernel.VendorCode;
import io.kernelflux.internal.spi.Resources;
import java.util.Arrays;
import java.util.List;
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
    return KernelDefinition.of(Source.of("kernel", source), null);
  }

  /** Like {@link #of}, from resource files beside {@code owner}, joined in this order. */
  static Kernel resource(Class<?> owner, String... files) {
    List<String> texts = Arrays.stream(files).map(file -> Resources.read(owner, file)).toList();
    return KernelDefinition.of(Source.of(List.of(files), texts), null);
  }

  /**
   * A group kernel in one back end's own language, which only that back end runs. Nothing in it is
   * checked. A CUDA kernel must be {@code extern "C"}, and a {@code long} is its {@code long long}.
   *
   * @param signature its name and parameters in the kernel language, which say what it reads and
   *     writes: {@code "scale(int n, float a, INOUT(float) x)"}
   */
  static Kernel vendor(Language language, String signature, String source) {
    return KernelDefinition.of(
        Source.of("signature", "KERNEL void " + signature), new VendorCode(language, source));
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

  /**
   * Leaves out the checks of indices and integer divisions. On CUDA and OpenCL a wrong one may then
   * corrupt memory or end the process. The system property {@code kernelflux.checks=always} keeps
   * them in every kernel.
   */
  Kernel withoutChecks();

  /** Adds what the JVM device runs in place of a group kernel's source. */
  Kernel withJavaTwin(GroupFunction twin);

  /**
   * Makes the JVM device call the public static methods of a public class, each in place of the
   * {@code FUNCTION} of the same name and types.
   */
  Kernel withJavaFunctions(Class<?> owner);

  /** Begins a launch of an index kernel, one that uses {@code INDEX}, over fewer than 2^31. */
  Grid over(long indices);

  /** Like {@link #over(long)}, for {@code INDEX_X} and {@code INDEX_Y}. X runs fastest. */
  Grid over(long width, long height);

  /** Like {@link #over(long, long)}, with {@code INDEX_Z} too. */
  Grid over(long width, long height, long depth);

  /** Begins a launch of a group kernel. */
  Grid groups(int count);

  /** What a {@linkplain #vendor vendor's kernel} is written in. */
  enum Language {
    CUDA,
    PTX,
    OPENCL
  }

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
