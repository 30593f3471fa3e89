package io.kernelflux.dec;

import static java.util.stream.Collectors.toSet;

import io.kernelflux.dec.internal.run.Initial;
import io.kernelflux.dec.internal.run.StagePlan;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/**
 * Fields, their rates of change, and how to step them through time. Immutable, and tied to no
 * device: {@link Dec#simulate} runs it. Each method throws {@link IllegalArgumentException} for an
 * argument that does not fit.
 *
 * <pre>{@code
 * Simulation heat = Simulation.of(Map.of("u", u), 1e-4, 1000)
 *     .withRate("u", "laplacian(u)")
 *     .withFixed("u", Field.onBoundary(mesh, PRIMAL0))
 *     .withSnapshotEvery(100);
 * }</pre>
 */
public final class Simulation {
  private static final int MAX_RATES = 256;

  /** The absolute tolerance is NaN until it is set. */
  private record Stepping(
      double dt, long steps, long every, Integrator integrator, double relative, double absolute) {}

  private final Mesh mesh;
  private final Map<String, Field> fields;
  private final Map<String, Expression> rates;
  private final Map<String, Field> masks;
  private final Stepping stepping;

  private Simulation(
      Map<String, Field> fields,
      Map<String, Expression> rates,
      Map<String, Field> masks,
      Stepping stepping) {
    this.mesh = Fields.commonMesh(fields);
    this.fields = fields;
    this.rates = rates;
    this.masks = masks;
    this.stepping = stepping;
  }

  /**
   * So many steps of RK4, with a snapshot before the first and after the last.
   *
   * @param fields the values at time 0, all on one mesh. Those that get no rate stay as they are
   */
  public static Simulation of(Map<String, Field> fields, double dt, long steps) {
    if (steps < 0) {
      throw new IllegalArgumentException("A simulation cannot take " + steps + " steps.");
    }
    if (!(dt > 0) || !Double.isFinite(dt * Math.max(steps, 1))) {
      throw new IllegalArgumentException("dt must be positive and finite, but is " + dt + ".");
    }
    Stepping stepping = new Stepping(dt, steps, Long.MAX_VALUE, Integrator.RK4, 1e-5, Double.NaN);
    return new Simulation(new LinkedHashMap<>(fields), Map.of(), Map.of(), stepping);
  }

  /**
   * Sets a field's derivative in time: an expression of its type over any of the fields, or a plain
   * number. Up to 256 fields may have one.
   */
  public Simulation withRate(String field, Expression rate) {
    Field unused = field(field);
    if (rates.size() == MAX_RATES && !rates.containsKey(field)) {
      throw new IllegalArgumentException("At most " + MAX_RATES + " fields may have a rate.");
    }
    return new Simulation(fields, with(rates, field, rate), masks, stepping);
  }

  /** Like {@link #withRate(String, Expression)}, from text. */
  public Simulation withRate(String field, String rate) {
    return withRate(field, Expression.parse(rate));
  }

  /**
   * Keeps a field's first values wherever a mask of its type is not 0. The inverse of a star in a
   * rate is then solved on the other simplices alone.
   */
  public Simulation withFixed(String field, Field mask) {
    FieldType type = field(field).type();
    if (!mask.mesh().equals(mesh) || mask.type() != type) {
      throw new IllegalArgumentException(
          "The mask of \"%s\" must be a %s field of its mesh, but is %s."
              .formatted(field, type, mask.type() == type ? "on another" : mask.type()));
    }
    return new Simulation(fields, rates, with(masks, field, mask), stepping);
  }

  /**
   * Sets the method. {@link Integrator#ADAPTIVE} chooses its own steps, but has its snapshots, and
   * ends, at the same times as the others.
   */
  public Simulation withIntegrator(Integrator integrator) {
    Objects.requireNonNull(integrator, "integrator");
    return with(stepping.every(), integrator, stepping.relative(), stepping.absolute());
  }

  /** Adds a snapshot at each multiple of so many times dt. */
  public Simulation withSnapshotEvery(long steps) {
    if (steps < 1) {
      throw new IllegalArgumentException("Snapshots are at least 1 step apart, not " + steps + ".");
    }
    return with(steps, stepping.integrator(), stepping.relative(), stepping.absolute());
  }

  /**
   * Lets an adaptive step err at each value x by {@code absolute + relative * |x|}. Unless set,
   * they are 1e-5 and 1e-8, and the latter shrinks with the fields if they all start below 1.
   */
  public Simulation withTolerance(double relative, double absolute) {
    double sum = relative + absolute;
    if (relative < 0 || absolute < 0 || sum == 0 || !Double.isFinite(sum)) {
      throw new IllegalArgumentException(
          "Tolerances must be finite, not negative and not both 0, but are %s and %s."
              .formatted(relative, absolute));
    }
    return with(stepping.every(), stepping.integrator(), relative, absolute);
  }

  public Mesh mesh() {
    return mesh;
  }

  /** The time of the last snapshot. */
  public double duration() {
    return stepping.dt() * stepping.steps();
  }

  Map<String, FieldType> types() {
    return Fields.mapValues(fields, Field::type);
  }

  StagePlan.Rates rates() {
    if (rates.isEmpty()) {
      throw new IllegalArgumentException("No field has a rate, so there is nothing to simulate.");
    }
    Set<String> masked = masks.keySet().stream().filter(rates::containsKey).collect(toSet());
    return new StagePlan.Rates(List.copyOf(rates.keySet()), rates, masked, stepping.integrator());
  }

  Initial initial() {
    return new Initial(
        Fields.mapValues(fields, Field::deviceValues),
        Fields.mapValues(masks, Field::deviceValues),
        stepping.dt(),
        stepping.steps(),
        stepping.every(),
        stepping.relative(),
        Double.isNaN(stepping.absolute()) ? usualAbsoluteError() : stepping.absolute(),
        (name, values) -> Field.fromDevice(mesh, field(name).type(), values));
  }

  /** In small units, an error of 1e-8 would be larger than the fields. */
  private double usualAbsoluteError() {
    double largest =
        rates.keySet().stream()
            .flatMapToDouble(name -> Arrays.stream(field(name).array()))
            .map(Math::abs)
            .max()
            .orElse(0);
    return 1e-8 * (largest > 0 && largest < 1 ? largest : 1);
  }

  private Field field(String name) {
    Field field = fields.get(name);
    if (field == null) {
      throw new IllegalArgumentException(
          "There is no field \"%s\". The fields are %s."
              .formatted(name, new TreeSet<>(fields.keySet())));
    }
    return field;
  }

  private Simulation with(long every, Integrator integrator, double relative, double absolute) {
    Stepping changed =
        new Stepping(stepping.dt(), stepping.steps(), every, integrator, relative, absolute);
    return new Simulation(fields, rates, masks, changed);
  }

  private static <T> Map<String, T> with(Map<String, T> map, String name, T value) {
    Map<String, T> copy = new LinkedHashMap<>(map);
    copy.put(name, value);
    return copy;
  }
}
