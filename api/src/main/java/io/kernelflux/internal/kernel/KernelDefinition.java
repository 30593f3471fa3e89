package io.kernelflux.internal.kernel;

import io.kernelflux.DeviceException;
import io.kernelflux.ElementType;
import io.kernelflux.GroupFunction;
import io.kernelflux.Kernel.Language;
import io.kernelflux.KernelCompileException;
import io.kernelflux.LoopStrategy;
import io.kernelflux.internal.compiler.front.Parser;
import io.kernelflux.internal.compiler.front.Settings;
import io.kernelflux.internal.compiler.front.Signature;
import io.kernelflux.internal.compiler.syntax.Token;
import io.kernelflux.internal.compiler.tree.Type;
import io.kernelflux.internal.compiler.tree.Unit;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.KernelCode.Needs;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A kernel, as the library sees it. Its body is read when a device first compiles it. */
public final class KernelDefinition {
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

  public KernelDefinition(
      Signature signature, Settings settings, int fewestLanes, Substitutes substitutes) {
    this.signature = signature;
    this.settings = settings;
    this.fewestLanes = fewestLanes;
    this.substitutes = substitutes;
  }

  public String name() {
    return signature.name().text();
  }

  public KernelDefinition with(Settings changed) {
    return new KernelDefinition(signature, changed, fewestLanes, substitutes);
  }

  public KernelDefinition with(Substitutes changed) {
    return new KernelDefinition(signature, settings, fewestLanes, changed);
  }

  public KernelDefinition withFewestLanes(int fewest) {
    return new KernelDefinition(signature, settings, fewest, substitutes);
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
        return new Parameter(written.name().text(), element, written.access());
      }
    }
    throw word.error(
        "a KERNEL's parameter is an int, long, float or double, or a buffer of those, of bytes or of shorts.");
  }

  @Override
  public String toString() {
    return "kernel " + name();
  }
}
