package io.kernelflux.dec;

import io.kernelflux.dec.internal.graph.Dynamics;
import io.kernelflux.dec.internal.graph.Inputs.Role;
import io.kernelflux.dec.internal.graph.Inputs.Slot;
import io.kernelflux.dec.internal.run.Initial;
import io.kernelflux.dec.internal.run.Schedule;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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

  /** Much later than so many steps, adding dt no longer changes the time. */
  private static final double MAX_TICKS = 1e15;

  /** The absolute tolerance is NaN until it is set. */
  private record Method(Integrator integrator, double relative, double absolute) {}

  /** A condition, and the mask or the vertices' areas that say where it holds. */
  private record Placed(Dynamics.Condition condition, Field place) {}

  private final Mesh mesh;
  private final Map<String, Field> fields;

  /** The values that a resumed run starts from in place of the first ones. */
  private final Map<String, Field> resumed;

  private final Map<String, Expression> rates;
  private final List<Placed> conditions;
  private final Schedule schedule;
  private final Method method;

  private Simulation(
      Map<String, Field> fields,
      Map<String, Field> resumed,
      Map<String, Expression> rates,
      List<Placed> conditions,
      Schedule schedule,
      Method method) {
    this.mesh = Fields.commonMesh(fields);
    this.fields = fields;
    this.resumed = resumed;
    this.rates = rates;
    this.conditions = conditions;
    this.schedule = schedule;
    this.method = method;
  }

  /**
   * So many steps of RK4, with a snapshot before the first and after the last.
   *
   * @param fields the values at the start, all on one mesh. Those that get no rate stay as they are
   */
  public static Simulation of(Map<String, Field> fields, double dt, long steps) {
    if (steps < 0) {
      throw new IllegalArgumentException("A simulation cannot take " + steps + " steps.");
    }
    if (!(dt > 0) || !Double.isFinite(dt * Math.max(steps, 1))) {
      throw new IllegalArgumentException("dt must be positive and finite, but is " + dt + ".");
    }
    return new Simulation(
        new LinkedHashMap<>(fields),
        Map.of(),
        Map.of(),
        List.of(),
        new Schedule(dt, steps, Long.MAX_VALUE, 0, 0),
        new Method(Integrator.RK4, 1e-5, Double.NaN));
  }

  /**
   * Sets a field's derivative in time: an expression of its type over any of the fields and the
   * time {@code t}, or a number. Up to 256 fields may have one.
   */
  public Simulation withRate(String field, Expression rate) {
    Field unused = field(field);
    if (rates.size() == MAX_RATES && !rates.containsKey(field)) {
      throw new IllegalArgumentException("At most " + MAX_RATES + " fields may have a rate.");
    }
    Map<String, Expression> more = new LinkedHashMap<>(rates);
    more.put(field, rate);
    return new Simulation(fields, resumed, more, conditions, schedule, method);
  }

  /** Like {@link #withRate(String, Expression)}, from text. */
  public Simulation withRate(String field, String rate) {
    return withRate(field, Expression.parse(rate));
  }

  /**
   * Keeps a field's first values wherever a mask of its type is not 0. The inverse of a star in a
   * rate is then solved on the other simplices alone. A field may have several conditions.
   */
  public Simulation withFixed(String field, Field mask) {
    return with(new Dynamics.Fixed(field, Optional.empty()), mask);
  }

  /**
   * Gives a field these values wherever a mask of its type is not 0, from the first snapshot on.
   * Where two conditions give values to one entry, the later counts.
   *
   * @param values an expression of the field's type, or a number. It may read {@code t} and the
   *     fields that have no rate
   */
  public Simulation withFixed(String field, Field mask, Expression values) {
    return with(new Dynamics.Fixed(field, Optional.of(values)), mask);
  }

  /** Like {@link #withFixed(String, Field, Expression)}, from text. */
  public Simulation withFixed(String field, Field mask, String values) {
    return withFixed(field, mask, Expression.parse(values));
  }

  /**
   * Lets a flux into a primal 0-form through the facets of a region, so that the field's integral
   * gains the flux's integral over them. Fluxes add up, and a fixed value overrides them.
   *
   * @param region of facets. Of a region of cells, the facets in the mesh's boundary are taken
   * @param inward what enters through a unit of area in a unit of time: a number or a primal
   *     0-form, which may read any field and {@code t}, as in {@code h*(20 - u)}
   */
  public Simulation withFlux(String field, Region region, Expression inward) {
    if (field(field).type() != FieldType.PRIMAL0) {
      throw new IllegalArgumentException(
          "Only a primal0 field takes a flux, but \"%s\" is %s."
              .formatted(field, field(field).type()));
    }
    if (!region.mesh().equals(mesh)) {
      throw new IllegalArgumentException("A condition must share the fields' Mesh object.");
    }
    Field areas = Conditions.areas(Conditions.facetsOf(region));
    return with(new Placed(new Dynamics.Inflow(field, inward), areas));
  }

  /** Like {@link #withFlux(String, Region, Expression)}, from text. */
  public Simulation withFlux(String field, Region region, String inward) {
    return withFlux(field, region, Expression.parse(inward));
  }

  /**
   * Makes the fields the state after some steps and at some time, such as a {@link Snapshot}'s. The
   * simulation's own steps follow, with the times and the snapshots of a run that began at 0.
   */
  public Simulation withStart(long step, double time) {
    if (step < 0 || !(Math.abs(time) < MAX_TICKS * schedule.dt())) {
      throw new IllegalArgumentException(
          "A simulation starts after 0 or more steps, and within %.0e dt of time 0, but was given step %d and time %s."
              .formatted(MAX_TICKS, step, time));
    }
    return with(new Schedule(schedule.dt(), schedule.ticks(), schedule.every(), step, time));
  }

  /**
   * Returns the rest of this simulation after one of its snapshots, such as a {@link
   * VtkFiles#lastFrame}. It ends when this one would. Call it last, once the rates are set.
   */
  public Simulation resumedFrom(Snapshot snapshot) {
    Map<String, FieldType> evolving = new HashMap<>(types());
    evolving.keySet().retainAll(rates.keySet());
    Map<String, FieldType> stored = Fields.mapValues(snapshot.fields(), Field::type);
    if (!stored.equals(evolving)) {
      throw new IllegalArgumentException(
          "The run to resume has the fields %s, but those with rates are %s."
              .formatted(new TreeMap<>(stored), new TreeMap<>(evolving)));
    }
    double done = (snapshot.time() - schedule.firstTime()) / schedule.dt();
    long ticks = Math.round(done);
    if (ticks < 0 || ticks > schedule.ticks() || !(Math.abs(done - ticks) < 1e-3)) {
      throw new IllegalArgumentException(
          "The run to resume is at the time %s, which %d steps of %s do not pass through. Keep its dt, and count the steps from its start."
              .formatted(snapshot.time(), schedule.ticks(), schedule.dt()));
    }
    if (!Fields.commonMesh(snapshot.fields()).equals(mesh)) {
      throw new IllegalArgumentException("The run to resume must share the fields' Mesh object.");
    }
    Schedule rest =
        new Schedule(
            schedule.dt(),
            schedule.ticks() - ticks,
            schedule.every(),
            snapshot.step(),
            snapshot.time());
    return new Simulation(fields, snapshot.fields(), rates, conditions, rest, method);
  }

  /**
   * Sets the method. {@link Integrator#ADAPTIVE} chooses its own steps, but has its snapshots, and
   * ends, at the same times as the others.
   */
  public Simulation withIntegrator(Integrator integrator) {
    Objects.requireNonNull(integrator, "integrator");
    return with(new Method(integrator, method.relative(), method.absolute()));
  }

  /** Adds a snapshot at each multiple of so many times dt. */
  public Simulation withSnapshotEvery(long steps) {
    if (steps < 1) {
      throw new IllegalArgumentException("Snapshots are at least 1 step apart, not " + steps + ".");
    }
    return with(
        new Schedule(
            schedule.dt(), schedule.ticks(), steps, schedule.firstStep(), schedule.firstTime()));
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
    return with(new Method(method.integrator(), relative, absolute));
  }

  public Mesh mesh() {
    return mesh;
  }

  /** The time of the last snapshot. */
  public double duration() {
    return schedule.time(schedule.ticks(), 0);
  }

  Map<String, FieldType> types() {
    return Fields.mapValues(fields, Field::type);
  }

  Integrator integrator() {
    return method.integrator();
  }

  Dynamics dynamics() {
    if (rates.isEmpty()) {
      throw new IllegalArgumentException("No field has a rate, so there is nothing to simulate.");
    }
    List<Dynamics.Condition> all = conditions.stream().map(Placed::condition).toList();
    for (Dynamics.Condition condition : all) {
      boolean onlyHolds = condition instanceof Dynamics.Fixed fixed && fixed.values().isEmpty();
      if (!onlyHolds && !rates.containsKey(condition.field())) {
        throw new IllegalArgumentException(
            "The field \"%s\" has a condition, but no rate.".formatted(condition.field()));
      }
    }
    return new Dynamics(List.copyOf(rates.keySet()), rates, all);
  }

  Initial initial() {
    Map<Slot, double[]> values = new HashMap<>();
    fields.forEach(
        (name, field) -> {
          double[] first = field.deviceValues();
          Field later = resumed.get(name);
          values.put(new Slot(Role.FIRST, name), first);
          values.put(new Slot(Role.FIELD, name), later == null ? first : later.deviceValues());
        });
    for (int number = 0; number < conditions.size(); number++) {
      Dynamics.Condition condition = conditions.get(number).condition();
      double[] place = conditions.get(number).place().deviceValues();
      values.put(new Slot(Role.PLACE, condition.field(), number), place);
      if (condition instanceof Dynamics.Fixed) {
        values.merge(new Slot(Role.MASK, condition.field()), place, Simulation::union);
      }
    }
    return new Initial(
        values,
        schedule,
        method.relative(),
        Double.isNaN(method.absolute()) ? usualAbsoluteError() : method.absolute(),
        (name, array) -> Field.fromDevice(mesh, field(name).type(), array));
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

  private Simulation with(Dynamics.Fixed fixed, Field mask) {
    FieldType type = field(fixed.field()).type();
    if (!mask.mesh().equals(mesh) || mask.type() != type) {
      throw new IllegalArgumentException(
          "The mask of \"%s\" must be a %s field of its mesh, but is %s."
              .formatted(fixed.field(), type, mask.type() == type ? "on another" : mask.type()));
    }
    return with(new Placed(fixed, mask));
  }

  private Simulation with(Placed condition) {
    List<Placed> more = Stream.concat(conditions.stream(), Stream.of(condition)).toList();
    return new Simulation(fields, resumed, rates, more, schedule, method);
  }

  private Simulation with(Schedule changed) {
    return new Simulation(fields, resumed, rates, conditions, changed, method);
  }

  private Simulation with(Method changed) {
    return new Simulation(fields, resumed, rates, conditions, schedule, changed);
  }

  private static double[] union(double[] mask, double[] other) {
    return IntStream.range(0, mask.length).mapToDouble(i -> mask[i] != 0 ? 1 : other[i]).toArray();
  }
}
