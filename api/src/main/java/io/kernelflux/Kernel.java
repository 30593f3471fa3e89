package io.kernelflux;

import io.kernelflux.internal.compiler.syntax.Source;
import io.kernelflux.internal.kernel.Defined;
import io.kernelflux.internal.kernel.KernelDefinition;
import io.kernelflux.internal.kernel.LaunchDefinition;
import io.kernelflux.internal.kernel.VendorCode;
import io.kernelflux.internal.spi.Resources;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A function for devices to run, written once in the kernel language. Immutable, and tied to no
 * device: each compiles it at its first launch.
 */
public final class Kernel extends Defined<KernelDefinition> {
  private Kernel(KernelDefinition definition) {
    super(definition);
  }

  /**
   * A kernel from source text with one {@code KERNEL} function.
   *
   * @throws KernelCompileException if that function's signature cannot be read
   */
  public static Kernel of(String source) {
    return new Kernel(KernelDefinition.of(Source.of("kernel", source), null));
  }

  /** Like {@link #of}, from resource files beside {@code owner}, joined in this order. */
  public static Kernel resource(Class<?> owner, String... files) {
    List<String> texts = Arrays.stream(files).map(file -> Resources.read(owner, file)).toList();
    return new Kernel(KernelDefinition.of(Source.of(List.of(files), texts), null));
  }

  /**
   * A group kernel in one back end's own language, which only that back end runs. Nothing in it is
   * checked. A CUDA kernel must be {@code extern "C"}, and a {@code long} is its {@code long long}.
   *
   * @param signature its name and parameters in the kernel language, which say what it reads and
   *     writes: {@code "scale(int n, float a, INOUT(float) x)"}
   */
  public static Kernel vendor(Language language, String signature, String source) {
    return new Kernel(
        KernelDefinition.of(
            Source.of("signature", "KERNEL void " + signature), new VendorCode(language, source)));
  }

  /** The name of its {@code KERNEL} function. */
  public String name() {
    return definition.name();
  }

  /**
   * Adds compile-time constants: finite {@code int}, {@code long}, {@code float} or {@code double}.
   */
  public Kernel withConstants(Map<String, ? extends Number> constants) {
    return new Kernel(definition.withConstants(constants));
  }

  /** Makes {@code REAL} float or double. It is double unless set. */
  public Kernel withPrecision(ElementType<?> real) {
    return new Kernel(definition.withPrecision(real));
  }

  /**
   * Makes a name in capitals stand for a type, as {@code REAL} does, so that one source serves
   * several. If a parameter's type is a name that is not set, a launch cannot be begun.
   */
  public Kernel withType(String name, ElementType<?> type) {
    return new Kernel(definition.withType(name, type));
  }

  /** Sets {@code LANES}, the size of a group: 256 unless set, and at most 1,024. */
  public Kernel withLanes(int lanes) {
    return new Kernel(definition.withLanes(lanes));
  }

  /**
   * Says that a group kernel is still right if {@code LANES} is any divisor of its number of lanes
   * that is at least this. A device that cannot run the whole number then takes the largest that it
   * can, where it would otherwise refuse the kernel. The number of groups stays the same. An index
   * kernel always adapts.
   */
  public Kernel withFewestLanes(int fewest) {
    return new Kernel(definition.withFewestLanes(fewest));
  }

  /**
   * Leaves out the checks of indices and integer divisions. On CUDA and OpenCL a wrong one may then
   * corrupt memory or end the process. The system property {@code kernelflux.checks=always} keeps
   * them in every kernel.
   */
  public Kernel withoutChecks() {
    return new Kernel(definition.withoutChecks());
  }

  /** Adds what the JVM device runs in place of a group kernel's source. */
  public Kernel withJavaTwin(GroupFunction twin) {
    return new Kernel(definition.withJavaTwin(twin));
  }

  /**
   * Makes the JVM device call the public static methods of a public class, each in place of the
   * {@code FUNCTION} of the same name and types.
   */
  public Kernel withJavaFunctions(Class<?> owner) {
    return new Kernel(definition.withJavaFunctions(owner));
  }

  /** Begins a launch of an index kernel, one that uses {@code INDEX}, over fewer than 2^31. */
  public Grid over(long indices) {
    return over(indices, 1, 1);
  }

  /** Like {@link #over(long)}, for {@code INDEX_X} and {@code INDEX_Y}. X runs fastest. */
  public Grid over(long width, long height) {
    return over(width, height, 1);
  }

  /** Like {@link #over(long, long)}, with {@code INDEX_Z} too. */
  public Grid over(long width, long height, long depth) {
    return grid(definition.over(width, height, depth));
  }

  /** Begins a launch of a group kernel. */
  public Grid groups(int count) {
    return grid(definition.groups(count));
  }

  private Grid grid(Function<Object[], LaunchDefinition> launch) {
    return arguments -> new Launch(this, launch.apply(arguments));
  }

  /** What a {@linkplain #vendor vendor's kernel} is written in. */
  public enum Language {
    CUDA,
    PTX,
    OPENCL
  }

  /** A kernel and the size of its launch. */
  public interface Grid {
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
