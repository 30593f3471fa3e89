package io.kernelflux.internal.kernel;

import io.kernelflux.ElementType;
import io.kernelflux.GroupFunction;
import io.kernelflux.Kernel;
import io.kernelflux.LoopStrategy;
import io.kernelflux.internal.spi.KernelCode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Kernel}. */
public final class KernelDefinition implements Kernel {
  private static final int DEFAULT_LANES = 256;
  private static final int MAX_LANES = 1024;
  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_]\\w*");
  private static final Pattern STOP = Pattern.compile("\\bSTOP\\b");
  private static final String REAL = "REAL";
  private static final Map<String, ElementType<?>> DEFAULT_TYPES = Map.of(REAL, ElementType.DOUBLE);

  private record Chunk(List<KernelDefinition> phases, KernelCode code) {}

  private final SourceText source;
  private final SortedMap<String, ElementType<?>> types;
  private final Signature signature;
  private final SortedMap<String, Number> constants;
  private final int lanes;
  private final int fewestLanes;
  private final @Nullable GroupFunction twin;
  // Racy caches of immutable values.
  private @Nullable KernelCode plain;
  private @Nullable KernelCode phase;

  /** For each strategy, the latest loop that began with this phase. */
  private final Map<LoopStrategy, Chunk> chunks = new ConcurrentHashMap<>(0);

  public KernelDefinition(SourceText source) {
    this(
        source,
        new TreeMap<>(DEFAULT_TYPES),
        Signature.read(source, DEFAULT_TYPES),
        new TreeMap<>(),
        DEFAULT_LANES,
        MAX_LANES,
        null);
  }

  private KernelDefinition(
      SourceText source,
      SortedMap<String, ElementType<?>> types,
      Signature signature,
      SortedMap<String, Number> constants,
      int lanes,
      int fewestLanes,
      @Nullable GroupFunction twin) {
    this.source = source;
    this.types = types;
    this.signature = signature;
    this.constants = constants;
    this.lanes = lanes;
    this.fewestLanes = fewestLanes;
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
    return new KernelDefinition(source, types, signature, all, lanes, fewestLanes, twin);
  }

  @Override
  public Kernel withPrecision(ElementType<?> real) {
    return withType(REAL, real);
  }

  @Override
  public Kernel withType(String name, ElementType<?> type) {
    // The name becomes source text.
    if (!Signature.TYPE_NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "The name of a type has capitals, digits and underscores, unlike \"" + name + "\".");
    }
    if (name.equals(REAL) && type != ElementType.FLOAT && type != ElementType.DOUBLE) {
      throw new IllegalArgumentException("REAL is float or double, not " + type + ".");
    }
    SortedMap<String, ElementType<?>> all = new TreeMap<>(types);
    all.put(name, Objects.requireNonNull(type, "type"));
    return new KernelDefinition(
        source, all, Signature.read(source, all), constants, lanes, fewestLanes, twin);
  }

  @Override
  public Kernel withLanes(int lanes) {
    return new KernelDefinition(
        source, types, signature, constants, checkedLanes(lanes), fewestLanes, twin);
  }

  @Override
  public Kernel withFewestLanes(int fewest) {
    return new KernelDefinition(
        source, types, signature, constants, lanes, checkedLanes(fewest), twin);
  }

  @Override
  public Kernel withJavaTwin(GroupFunction twin) {
    if (isIndexed()) {
      throw new IllegalStateException("Kernel " + name() + " uses INDEX, and so needs no twin.");
    }
    return new KernelDefinition(source, types, signature, constants, lanes, fewestLanes, twin);
  }

  @Override
  public Grid over(long indices) {
    requireTypes();
    if (!isIndexed()) {
      throw new IllegalStateException(
          "Kernel " + name() + " does not use INDEX. Launch it with groups(count).");
    }
    if (indices < 0 || indices > Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          "Kernel " + name() + " runs from 0 to 2^31 - 1 indices, not " + indices + ".");
    }
    int groups = (int) ((indices + lanes - 1) / lanes);
    return arguments -> LaunchDefinition.checked(this, groups, (int) indices, arguments);
  }

  @Override
  public Grid groups(int count) {
    requireTypes();
    if (isIndexed()) {
      throw new IllegalStateException(
          "Kernel " + name() + " uses INDEX. Launch it with over(indices).");
    }
    if (count < 0) {
      throw new IllegalArgumentException("Kernel " + name() + " cannot run " + count + " groups.");
    }
    return arguments -> LaunchDefinition.checked(this, count, 0, arguments);
  }

  public List<Parameter> parameters() {
    return signature.parameters();
  }

  public int lanes() {
    return lanes;
  }

  /** An index kernel cannot tell how many lanes it has, so any number will do. */
  int fewestLanes() {
    return isIndexed() ? 1 : Math.min(fewestLanes, lanes);
  }

  /** The kernel as a launch of its own. */
  public KernelCode plainCode() {
    KernelCode code = plain;
    if (code == null) {
      code = code(NativeSource.plain(this), false);
      plain = code;
    }
    return code;
  }

  /** The kernel as a phase of a loop that the host drives. */
  public KernelCode phaseCode() {
    KernelCode code = phase;
    if (code == null) {
      code = code(NativeSource.phase(this), true);
      phase = code;
    }
    return code;
  }

  /** One kernel that runs iterations of these phases, under a strategy that the device drives. */
  public static KernelCode chunkCode(List<KernelDefinition> phases, LoopStrategy strategy) {
    Map<LoopStrategy, Chunk> known = phases.get(0).chunks;
    Chunk chunk = known.get(strategy);
    if (chunk == null || !chunk.phases().equals(phases)) {
      chunk = new Chunk(phases, ChunkSource.generate(phases, strategy));
      known.put(strategy, chunk);
    }
    return chunk.code();
  }

  public boolean isIndexed() {
    return signature.indexed();
  }

  /** Whether, as a phase, it can end its loop before the bound. */
  public boolean mayStop() {
    return STOP.matcher(source.text()).find();
  }

  SourceText source() {
    return source;
  }

  Signature signature() {
    return signature;
  }

  /** What {@code REAL} and its like stand for. */
  Map<String, ElementType<?>> types() {
    return types;
  }

  Map<String, Number> constants() {
    return constants;
  }

  private void requireTypes() {
    if (signature.unsetType() != null) {
      throw source.errorAt(
          signature.start(),
          "the type %s is not set. Set it with withType.".formatted(signature.unsetType()));
    }
  }

  private KernelCode code(String text, boolean isPhase) {
    return new KernelCode(
        NativeSource.entry(this),
        text,
        lanes,
        fewestLanes(),
        isPhase,
        parameters().stream().map(Parameter::name).toList(),
        twin,
        isIndexed() ? JavaSource.of(this) : null,
        KernelCode.Needs.NOTHING,
        List.of());
  }

  private static int checkedLanes(int lanes) {
    if (lanes < 1 || lanes > MAX_LANES) {
      throw new IllegalArgumentException(
          "A group has from 1 to " + MAX_LANES + " lanes, not " + lanes + ".");
    }
    return lanes;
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
