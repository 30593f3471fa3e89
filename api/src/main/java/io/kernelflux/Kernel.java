package io.kernelflux;

import static java.util.Objects.requireNonNull;

import io.kernelflux.internal.compiler.front.Settings;
import io.kernelflux.internal.compiler.front.Signature;
import io.kernelflux.internal.compiler.syntax.Lexer;
import io.kernelflux.internal.compiler.syntax.Source;
import io.kernelflux.internal.compiler.tree.Type;
import io.kernelflux.internal.kernel.Defined;
import io.kernelflux.internal.kernel.KernelDefinition;
import io.kernelflux.internal.kernel.KernelDefinition.Substitutes;
import io.kernelflux.internal.kernel.LaunchDefinition;
import io.kernelflux.internal.kernel.Parameter;
import io.kernelflux.internal.kernel.VendorCode;
import io.kernelflux.internal.spi.Resources;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A function for devices to run, written once in the kernel language. Immutable, and tied to no
 * device: each compiles it at its first launch.
 */
public final class Kernel extends Defined<KernelDefinition> {
  private static final int DEFAULT_LANES = 256;
  private static final int MAX_LANES = 1024;
  private static final String REAL = "REAL";
  private static final boolean ALWAYS_CHECKS =
      "always".equals(System.getProperty("kernelflux.checks"));

  private Kernel(KernelDefinition definition) {
    super(definition);
  }

  private Kernel(Source source, @Nullable VendorCode vendor) {
    this(
        new KernelDefinition(
            Signature.read(source),
            new Settings(
                source, Map.of(REAL, Type.DOUBLE), Map.of(), DEFAULT_LANES, vendor == null),
            MAX_LANES,
            new Substitutes(null, null, vendor)));
  }

  /**
   * A kernel from source text with one {@code KERNEL} function.
   *
   * @throws KernelCompileException if that function's signature cannot be read
   */
  public static Kernel of(String source) {
    return new Kernel(Source.of("kernel", source), null);
  }

  /** Like {@link #of}, from resource files beside {@code owner}, joined in this order. */
  public static Kernel resource(Class<?> owner, String... files) {
    List<String> texts = Arrays.stream(files).map(file -> Resources.read(owner, file)).toList();
    return new Kernel(Source.of(List.of(files), texts), null);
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
        Source.of("signature", "KERNEL void " + signature), new VendorCode(language, source));
  }

  /** The name of its {@code KERNEL} function. */
  public String name() {
    return definition.name();
  }

  /**
   * Adds compile-time constants: finite {@code int}, {@code long}, {@code float} or {@code double}.
   */
  public Kernel withConstants(Map<String, ? extends Number> constants) {
    requireOwnLanguage("constants");
    constants.forEach(Kernel::requireConstant);
    return with(definition.settings().withConstants(constants));
  }

  /** Makes {@code REAL} float or double. It is double unless set. */
  public Kernel withPrecision(ElementType<?> real) {
    return withType(REAL, real);
  }

  /**
   * Makes a name in capitals stand for a type, as {@code REAL} does, so that one source serves
   * several. If a parameter's type is a name that is not set, a launch cannot be begun.
   */
  public Kernel withType(String name, ElementType<?> type) {
    requireOwnLanguage("names for types");
    if (!Lexer.isName(name) || !name.equals(name.toUpperCase(Locale.ROOT))) {
      throw new IllegalArgumentException(
          "The name of a type has capitals, digits and underscores, unlike \"" + name + "\".");
    }
    if (name.equals(REAL) && type != ElementType.FLOAT && type != ElementType.DOUBLE) {
      throw new IllegalArgumentException("REAL is float or double, not " + type + ".");
    }
    return with(definition.settings().withType(name, requireNonNull(Type.named(type.toString()))));
  }

  /** Sets {@code LANES}, the size of a group: 256 unless set, and at most 1,024. */
  public Kernel withLanes(int lanes) {
    return with(definition.settings().withLanes(checkedLanes(lanes)));
  }

  /**
   * Says that a group kernel is still right if {@code LANES} is any divisor of its number of lanes
   * that is at least this. A device that cannot run the whole number then takes the largest that it
   * can, where it would otherwise refuse the kernel. The number of groups stays the same. An index
   * kernel always adapts.
   */
  public Kernel withFewestLanes(int fewest) {
    return new Kernel(definition.withFewestLanes(checkedLanes(fewest)));
  }

  /**
   * Leaves out the checks of indices and integer divisions. On CUDA and OpenCL a wrong one may then
   * corrupt memory or end the process. The system property {@code kernelflux.checks=always} keeps
   * them in every kernel.
   */
  public Kernel withoutChecks() {
    return ALWAYS_CHECKS ? this : with(definition.settings().withoutChecks());
  }

  /** Adds what the JVM device runs in place of a group kernel's source. */
  public Kernel withJavaTwin(GroupFunction twin) {
    if (definition.isIndexed()) {
      throw new IllegalStateException("Kernel " + name() + " uses INDEX, and so needs no twin.");
    }
    Substitutes old = definition.substitutes();
    return new Kernel(definition.with(new Substitutes(twin, old.javaFunctions(), old.vendor())));
  }

  /**
   * Makes the JVM device call the public static methods of a public class, each in place of the
   * {@code FUNCTION} of the same name and types.
   */
  public Kernel withJavaFunctions(Class<?> owner) {
    requireOwnLanguage("FUNCTIONs");
    return new Kernel(
        definition.with(new Substitutes(definition.substitutes().twin(), owner, null)));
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
    if (!definition.isIndexed()) {
      throw new IllegalStateException(
          "Kernel " + name() + " does not use INDEX. Launch it with groups(count).");
    }
    if ((width | height | depth) < 0
        || (double) width * (double) height * (double) depth > Integer.MAX_VALUE) {
      String size =
          width
              + (height == 1 && depth == 1 ? "" : " by " + height)
              + (depth == 1 ? "" : " by " + depth);
      throw new IllegalArgumentException(
          "Kernel " + name() + " runs from 0 to 2^31 - 1 indices, not " + size + ".");
    }
    int indices = (int) (width * height * depth);
    int groups = (int) ((indices + definition.lanes() - 1L) / definition.lanes());
    return grid(
        groups,
        definition.hasAxes() ? List.of(indices, (int) width, (int) height) : List.of(indices));
  }

  /** Begins a launch of a group kernel. */
  public Grid groups(int count) {
    if (definition.isIndexed()) {
      throw new IllegalStateException(
          "Kernel " + name() + " uses INDEX. Launch it with over(indices).");
    }
    if (count < 0) {
      throw new IllegalArgumentException("Kernel " + name() + " cannot run " + count + " groups.");
    }
    return grid(count, List.of());
  }

  private Grid grid(int groups, List<Integer> sizes) {
    List<Parameter> unused = definition.parameters(); // Refuses a type that is not set.
    return given -> new Launch(this, LaunchDefinition.checked(definition, groups, sizes, given));
  }

  private Kernel with(Settings changed) {
    return new Kernel(definition.with(changed));
  }

  private void requireOwnLanguage(String what) {
    if (definition.substitutes().vendor() != null) {
      throw new IllegalStateException(
          "Kernel " + name() + " is a vendor's code, which takes no " + what + ".");
    }
  }

  private static int checkedLanes(int lanes) {
    if (lanes < 1 || lanes > MAX_LANES) {
      throw new IllegalArgumentException(
          "A group has from 1 to " + MAX_LANES + " lanes, not " + lanes + ".");
    }
    return lanes;
  }

  private static void requireConstant(String name, Number value) {
    if (!Lexer.isName(name)) {
      throw new IllegalArgumentException("The constant \"" + name + "\" has no valid name.");
    }
    boolean isReal = value instanceof Float || value instanceof Double;
    if (isReal
        ? !Double.isFinite(value.doubleValue())
        : !(value instanceof Integer || value instanceof Long)) {
      throw new IllegalArgumentException(
          "The constant %s must be a finite int, long, float or double, not %s."
              .formatted(name, value));
    }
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
