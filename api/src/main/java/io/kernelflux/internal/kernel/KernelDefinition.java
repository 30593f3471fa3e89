package io.kernelflux.internal.kernel;

import io.kernelflux.GroupFunction;
import io.kernelflux.Kernel;
import io.kernelflux.internal.spi.KernelCode;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Kernel}. */
public final class KernelDefinition implements Kernel {
  private static final int DEFAULT_LANES = 256;
  private static final int MAX_LANES = 1024;
  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_]\\w*");

  private final SourceText source;
  private final Signature signature;
  private final SortedMap<String, Number> constants;
  private final int lanes;
  private final @Nullable GroupFunction twin;
  // Racy caches of immutable values.
  private @Nullable KernelCode plain;
  private @Nullable KernelCode phase;

  public KernelDefinition(SourceText source) {
    this(source, Signature.read(source), new TreeMap<>(), DEFAULT_LANES, null);
  }

  private KernelDefinition(
      SourceText source,
      Signature signature,
      SortedMap<String, Number> constants,
      int lanes,
      @Nullable GroupFunction twin) {
    this.source = source;
    this.signature = signature;
    this.constants = constants;
    this.lanes = lanes;
    this.twin = twin;
  }

  @Override
  public String name() {
    return signature.name();
  }

  @Override
  public Kernel withConstants(Map<String, ? extends Number> added) {
    SortedMap<String, Number> all = new TreeMap<>(constants);
    added.forEach((name, value) -> all.put(name, checkedConstant(name, value)));
    return new KernelDefinition(source, signature, all, lanes, twin);
  }

  @Override
  public Kernel withLanes(int lanes) {
    if (lanes < 1 || lanes > MAX_LANES) {
      throw new IllegalArgumentException(
          "A group has from 1 to " + MAX_LANES + " lanes, not " + lanes + ".");
    }
    return new KernelDefinition(source, signature, constants, lanes, twin);
  }

  @Override
  public Kernel withJavaTwin(GroupFunction twin) {
    return new KernelDefinition(source, signature, constants, lanes, twin);
  }

  @Override
  public Grid groups(int count) {
    if (count < 0) {
      throw new IllegalArgumentException("Kernel " + name() + " cannot run " + count + " groups.");
    }
    return arguments -> LaunchDefinition.checked(this, count, arguments);
  }

  public List<Parameter> parameters() {
    return signature.parameters();
  }

  /** The kernel as a launch of its own. */
  public KernelCode plainCode() {
    KernelCode code = plain;
    if (code == null) {
      code = code(NativeSource.plain(source, constants), false);
      plain = code;
    }
    return code;
  }

  /** The kernel as a phase of a loop that the host drives. */
  public KernelCode phaseCode() {
    KernelCode code = phase;
    if (code == null) {
      code = code(NativeSource.phase(source, signature, constants), true);
      phase = code;
    }
    return code;
  }

  private KernelCode code(String text, boolean isPhase) {
    List<String> names = parameters().stream().map(Parameter::name).toList();
    return new KernelCode(name(), text, lanes, isPhase, names, twin);
  }

  /** Constants become source text, so nothing but a name and a number may get through. */
  private static Number checkedConstant(String name, Number value) {
    if (!IDENTIFIER.matcher(name).matches()) {
      throw new IllegalArgumentException("The constant \"" + name + "\" has no valid name.");
    }
    boolean real = value instanceof Float || value instanceof Double;
    if (value instanceof Integer
        || value instanceof Long
        || (real && Double.isFinite(value.doubleValue()))) {
      return value;
    }
    throw new IllegalArgumentException(
        "The constant "
            + name
            + " must be a finite int, long, float or double, not "
            + value
            + ".");
  }

  @Override
  public String toString() {
    return "kernel " + name();
  }
}
