package io.kernelflux.internal.kernel;

import static java.util.Objects.requireNonNull;

import io.kernelflux.DeviceException;
import io.kernelflux.ElementType;
import io.kernelflux.GroupFunction;
import io.kernelflux.Kernel.Language;
import io.kernelflux.KernelCompileException;
import io.kernelflux.LoopStrategy;
import io.kernelflux.internal.compiler.front.Parser;
import io.kernelflux.internal.compiler.front.Settings;
import io.kernelflux.internal.compiler.front.Signature;
import io.kernelflux.internal.compiler.syntax.Lexer;
import io.kernelflux.internal.compiler.syntax.Source;
import io.kernelflux.internal.compiler.syntax.Token;
import io.kernelflux.internal.compiler.tree.Type;
import io.kernelflux.internal.compiler.tree.Unit;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.KernelCode.Needs;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A kernel, as the library sees it. Its body is read when a device first compiles it. */
public final class KernelDefinition {
  private static final int DEFAULT_LANES = 256;
  private static final int MAX_LANES = 1024;
  private static final String REAL = "REAL";
  private static final boolean ALWAYS_CHECKS =
      "always".equals(System.getProperty("kernelflux.checks"));
  private static final List<ElementType<?>> ELEMENTS =
      List.of(
          ElementType.BYTE,
          ElementType.SHORT,
          ElementType.INT,
          ElementType.LONG,
          ElementType.FLOAT,
          ElementType.DOUBLE);

  /** What takes the place of the source, or of some of it, on some device. */
  public record Substitutes(
      @Nullable GroupFunction twin,
      @Nullable Class<?> javaFunctions,
      @Nullable VendorCode vendor) {}

  private record Chunk(List<KernelDefinition> phases, KernelCode code) {}

  private final Signature signature;
  private final Settings settings;
  private final int fewestLanes;
  private final Substitutes substitutes;

  // Racy caches of immutable values.
  private @Nullable List<Parameter> parameters;
  private @Nullable KernelCode plain;
  private @Nullable KernelCode phase;

  /** For each strategy, the latest loop that began with this phase. */
  private final Map<LoopStrategy, Chunk> chunks = new ConcurrentHashMap<>(0);

  private KernelDefinition(
      Signature signature, Settings settings, int fewestLanes, Substitutes substitutes) {
    this.signature = signature;
    this.settings = settings;
    this.fewestLanes = fewestLanes;
    this.substitutes = substitutes;
  }

  public static KernelDefinition of(Source source, @Nullable VendorCode vendor) {
    Settings settings =
        new Settings(source, Map.of(REAL, Type.DOUBLE), Map.of(), DEFAULT_LANES, vendor == null);
    return new KernelDefinition(
        Signature.read(source), settings, MAX_LANES, new Substitutes(null, null, vendor));
  }

  public String name() {
    return signature.name().text();
  }

  public KernelDefinition withConstants(Map<String, ? extends Number> added) {
    requireOwnLanguage("constants");
    Map<String, Number> all = new HashMap<>(settings.constants());
    added.forEach((name, value) -> all.put(name, checkedConstant(name, value)));
    return with(new Settings(settings.source(), settings.types(), all, lanes(), isChecked()));
  }

  public KernelDefinition withPrecision(ElementType<?> real) {
    return withType(REAL, real);
  }

  public KernelDefinition withType(String name, ElementType<?> type) {
    requireOwnLanguage("names for types");
    if (!Lexer.isName(name) || !name.equals(name.toUpperCase(Locale.ROOT))) {
      throw new IllegalArgumentException(
          "The name of a type has capitals, digits and underscores, unlike \"" + name + "\".");
    }
    if (name.equals(REAL) && type != ElementType.FLOAT && type != ElementType.DOUBLE) {
      throw new IllegalArgumentException("REAL is float or double, not " + type + ".");
    }
    Map<String, Type> all = new HashMap<>(settings.types());
    all.put(name, requireNonNull(Type.named(type.toString())));
    return with(new Settings(settings.source(), all, settings.constants(), lanes(), isChecked()));
  }

  public KernelDefinition withLanes(int lanes) {
    return with(settings.withLanes(checkedLanes(lanes)));
  }

  public KernelDefinition withFewestLanes(int fewest) {
    return new KernelDefinition(signature, settings, checkedLanes(fewest), substitutes);
  }

  public KernelDefinition withoutChecks() {
    return ALWAYS_CHECKS
        ? this
        : with(
            new Settings(
                settings.source(), settings.types(), settings.constants(), lanes(), false));
  }

  public KernelDefinition withJavaTwin(GroupFunction twin) {
    if (isIndexed()) {
      throw new IllegalStateException("Kernel " + name() + " uses INDEX, and so needs no twin.");
    }
    return with(new Substitutes(twin, substitutes.javaFunctions(), substitutes.vendor()));
  }

  public KernelDefinition withJavaFunctions(Class<?> owner) {
    requireOwnLanguage("FUNCTIONs");
    return with(new Substitutes(substitutes.twin(), owner, null));
  }

  public Function<Object[], LaunchDefinition> over(long width, long height, long depth) {
    List<Parameter> unused = parameters();
    if (!isIndexed()) {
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
    int groups = (int) ((indices + lanes() - 1L) / lanes());
    List<Integer> sizes =
        signature.hasAxes() ? List.of(indices, (int) width, (int) height) : List.of(indices);
    return arguments -> LaunchDefinition.checked(this, groups, sizes, arguments);
  }

  public Function<Object[], LaunchDefinition> groups(int count) {
    List<Parameter> unused = parameters();
    if (isIndexed()) {
      throw new IllegalStateException(
          "Kernel " + name() + " uses INDEX. Launch it with over(indices).");
    }
    if (count < 0) {
      throw new IllegalArgumentException("Kernel " + name() + " cannot run " + count + " groups.");
    }
    return arguments -> LaunchDefinition.checked(this, count, List.of(), arguments);
  }

  /** Refuses a type that is not set, or that no argument can have. */
  public List<Parameter> parameters() {
    List<Parameter> known = parameters;
    if (known == null) {
      known = signature.parameters().stream().map(this::resolve).toList();
      parameters = known;
    }
    return known;
  }

  public int lanes() {
    return settings.lanes();
  }

  public boolean isIndexed() {
    return signature.indexed();
  }

  public boolean hasAxes() {
    return signature.hasAxes();
  }

  /** Whether its indices and divisions are checked. */
  public boolean isChecked() {
    return settings.checked();
  }

  /** Whether, as a phase, it can end its loop before the bound. */
  public boolean mayStop() {
    return signature.mayStop();
  }

  public Settings settings() {
    return settings;
  }

  public Substitutes substitutes() {
    return substitutes;
  }

  /** The kernel as a launch of its own. */
  public KernelCode plainCode() {
    KernelCode code = plain;
    if (code == null) {
      code = code(false);
      plain = code;
    }
    return code;
  }

  /** The kernel as a phase of a loop that the host drives. A vendor's knows nothing of loops. */
  public KernelCode phaseCode() {
    KernelCode code = phase;
    if (code == null) {
      code = code(substitutes.vendor() == null);
      phase = code;
    }
    return code;
  }

  /** One kernel that runs iterations of these phases, under a strategy that the device drives. */
  public static KernelCode chunkCode(List<KernelDefinition> phases, LoopStrategy strategy) {
    Map<LoopStrategy, Chunk> known = phases.get(0).chunks;
    Chunk chunk = known.get(strategy);
    if (chunk == null || !chunk.phases().equals(phases)) {
      boolean launches = strategy == LoopStrategy.DEVICE_LAUNCH;
      int lanes = launches ? 1 : phases.get(0).lanes();
      int fewest =
          launches
              ? 1
              : phases.stream().mapToInt(KernelDefinition::fewestLanes).max().orElseThrow();
      Needs needs =
          launches
              ? Needs.DEVICE_RUNTIME
              : strategy == LoopStrategy.NATIVE_BARRIER
                  ? Needs.COOPERATIVE_LAUNCH
                  : Needs.DEVICE_FENCE;
      chunk =
          new Chunk(
              phases,
              new KernelCode(
                  phases.get(0).name(),
                  "kf_loop",
                  lanes,
                  fewest,
                  true,
                  needs,
                  new Renderer(phases)));
      known.put(strategy, chunk);
    }
    return chunk.code();
  }

  /**
   * Runs the front end, for groups of at most so many lanes.
   *
   * @throws KernelCompileException with the place and the cause
   */
  public Unit parse(int mostLanes) {
    try {
      return Parser.parse(
          isIndexed() || lanes() <= mostLanes ? settings : settings.withLanes(mostLanes),
          signature);
    } catch (KernelCompileException refusal) {
      throw new KernelCompileException(
          "Kernel " + name() + " does not compile.\n" + refusal.getMessage());
    }
  }

  /** The error for a failed check, in the same words on every device. */
  public DeviceException fault(int line, String cause, @Nullable Throwable thrown) {
    String place = line > 0 ? " at " + settings.source().locate(line) : "";
    return new DeviceException("Kernel " + name() + " failed" + place + ": " + cause + ".", thrown);
  }

  /** What two kernels must share to be compiled only once. */
  List<Object> identity() {
    return List.of(settings, substitutes);
  }

  /** An index kernel cannot tell how many lanes it has, so any number will do. */
  private int fewestLanes() {
    return isIndexed() ? 1 : Math.min(fewestLanes, lanes());
  }

  private KernelCode code(boolean isPhase) {
    VendorCode vendor = substitutes.vendor();
    // The prefix keeps it from the names that a compiler has taken. C has only some of our letters.
    String entry =
        vendor != null
            ? name()
            : "kernelflux_"
                + (name().chars().allMatch(c -> c > '$' && c < 128) ? name() : "kernel");
    Needs needs =
        vendor != null && vendor.language() == Language.PTX ? Needs.NO_COMPILER : Needs.NOTHING;
    return new KernelCode(
        name(), entry, lanes(), fewestLanes(), isPhase, needs, new Renderer(List.of(this)));
  }

  private Parameter resolve(Signature.Parameter written) {
    Token word = written.type();
    Type type = settings.types().getOrDefault(word.text(), Type.named(word.text()));
    if (type == null && word.is(word.text().toUpperCase(Locale.ROOT))) {
      throw word.error("the type %s is not set. Set it with withType.".formatted(word.text()));
    }
    boolean isScalar = written.access() == Signature.Access.SCALAR;
    for (ElementType<?> element : ELEMENTS) {
      if (element.toString().equals(String.valueOf(type)) && (!isScalar || element.bytes() >= 4)) {
        return new Parameter(
            written.name().text(), element, Parameter.Kind.valueOf(written.access().name()));
      }
    }
    throw word.error(
        "a KERNEL's parameter is an int, long, float or double, or a buffer of those, of bytes or of shorts.");
  }

  private KernelDefinition with(Settings changed) {
    return new KernelDefinition(signature, changed, fewestLanes, substitutes);
  }

  private KernelDefinition with(Substitutes changed) {
    return new KernelDefinition(signature, settings, fewestLanes, changed);
  }

  private void requireOwnLanguage(String what) {
    if (substitutes.vendor() != null) {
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

  private static Number checkedConstant(String name, Number value) {
    if (!Lexer.isName(name)) {
      throw new IllegalArgumentException("The constant \"" + name + "\" has no valid name.");
    }
    boolean real = value instanceof Float || value instanceof Double;
    if (value instanceof Integer
        || value instanceof Long
        || (real && Double.isFinite(value.doubleValue()))) {
      return value;
    }
    throw new IllegalArgumentException(
        "The constant %s must be a finite int, long, float or double, not %s."
            .formatted(name, value));
  }

  @Override
  public String toString() {
    return "kernel " + name();
  }
}
