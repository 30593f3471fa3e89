package io.kernelflux.dec.internal.run;

import static java.util.Objects.requireNonNull;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.ElementType;
import io.kernelflux.Job;
import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.internal.compile.Status;
import io.kernelflux.dec.internal.graph.Inputs.Role;
import io.kernelflux.dec.internal.graph.Inputs.Slot;
import io.kernelflux.dec.internal.linear.LinearSystem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;

/**
 * A simulation's buffers on a device. A step reads one copy of each field and writes the other, so
 * steps are bound twice, once for each <em>parity</em>, and nothing is ever copied.
 */
final class State {
  static final int MAX_STEPS_IN_JOB = 1024;

  /** The buffers of a field that changes, as a step of one parity sees them. */
  record Buffers(
      int parity, DeviceBuffer<?> start, DeviceBuffer<?> end, List<DeviceBuffer<?>> spares) {
    DeviceBuffer<?> spare(int number) {
      return spares.get(number);
    }
  }

  final SimulationPlan plan;
  final Kernels kernels;
  final double dt;
  final DeviceBuffer<int[]> status;
  final DeviceBuffer<?> stepSize;

  /** The time of the stage in hand, and those of all the stages of a job. */
  private final DeviceBuffer<?> time;

  private final DeviceBuffer<?> times;
  private final IdentityHashMap<StagePlan, Workspace> workspaces = new IdentityHashMap<>();
  private final IdentityHashMap<LinearSystem, Solver> solvers = new IdentityHashMap<>();
  private final Map<String, Buffers> evolving = new HashMap<>();

  /** The inputs that are the same buffer for every stage. */
  private final Map<Slot, DeviceBuffer<?>> shared = new HashMap<>();

  private final List<Sequence> impositionByParity;

  State(Job job, SimulationPlan plan, Initial initial, DecOptions options) {
    Memory memory = new Memory(job, plan.target.real(), true);
    this.plan = plan;
    this.kernels = new Kernels(plan.target);
    this.dt = initial.schedule().dt();
    this.status = job.upload(ElementType.INT, Status.clean(plan.evolving.size()));
    this.stepSize = memory.upload(new double[] {dt});
    this.time = memory.reals(1);
    this.times = memory.reals(timesInJob(plan));
    plan.stages()
        .forEach(
            stage -> workspaces.put(stage, new Workspace(stage.plan(), memory, options, status)));
    for (LinearSystem system : plan.method.systems()) {
      solvers.put(system, new Solver(system, plan.target, memory, options, status));
    }
    for (String field : plan.evolving) {
      double[] values = initial.field(field);
      List<DeviceBuffer<?>> spares = new ArrayList<>();
      while (spares.size() < plan.method.spares()) {
        spares.add(memory.reals(values.length));
      }
      evolving.put(
          field, new Buffers(0, memory.upload(values), memory.reals(values.length), spares));
    }
    shared.put(new Slot(Role.STEP_SIZE, ""), stepSize);
    shared.put(Slot.TIME, time);
    constants(plan, initial).forEach((slot, values) -> shared.put(slot, memory.upload(values)));
    impositionByParity = List.of(imposition(0), imposition(1));
  }

  /** About how many bytes its buffers take. */
  static long bytes(SimulationPlan plan, Initial initial) {
    long evolving = plan.evolving.stream().mapToLong(field -> initial.field(field).length).sum();
    long constant = constants(plan, initial).values().stream().mapToLong(each -> each.length).sum();
    long values = (2L + plan.method.spares()) * evolving + constant + timesInJob(plan);
    return values * plan.target.real().bytes()
        + plan.stages().stream().mapToLong(stage -> Workspace.bytes(stage.plan())).sum()
        + plan.method.systems().stream().mapToLong(Solver::bytes).sum();
  }

  Buffers buffers(String field, int parity) {
    Buffers even = requireNonNull(evolving.get(field));
    return parity == 0
        ? even
        : new Buffers(1, /* start= */ even.end(), /* end= */ even.start(), even.spares());
  }

  Solver solver(LinearSystem system) {
    return requireNonNull(solvers.get(system));
  }

  /** Adds the launch that gives {@code t} the time of a stage, if anything reads it. */
  void setClock(int stage, Sequence sequence) {
    if (plan.readsTime()) {
      sequence.add(kernels.each("clock", 1).with(plan.evolving.size(), stage, status, times, time));
    }
  }

  /**
   * Adds the launches of a plan.
   *
   * @param stage the stage to blame for a NaN
   * @param ofEvolving gives the buffer for a slot of an evolving field
   */
  void add(
      StagePlan part,
      int stage,
      List<Double> parameters,
      Function<Slot, DeviceBuffer<?>> ofEvolving,
      Sequence sequence) {
    Function<Slot, DeviceBuffer<?>> buffer =
        slot -> shared.containsKey(slot) ? shared.get(slot) : ofEvolving.apply(slot);
    Binding binding =
        new Binding(
            plan.inputs.stream().<DeviceBuffer<?>>map(buffer).toList(),
            part.outputs().stream().<DeviceBuffer<?>>map(buffer).toList(),
            parameters,
            stage * plan.evolving.size());
    requireNonNull(workspaces.get(part)).bind(binding, sequence::add, sequence::add);
  }

  /**
   * Resets the status before a job's steps, and returns what it is after them.
   *
   * @param stageTimes the time of each of their stages, in turn
   */
  Supplier<int[]> watch(Job job, DoubleStream stageTimes, Runnable steps) {
    int[] clean = Status.clean(plan.evolving.size());
    job.write(status, 0, clean);
    if (plan.readsTime()) {
      Memory.write(job, times, stageTimes.toArray());
    }
    steps.run();
    return job.read(status, 0, clean.length);
  }

  /**
   * Puts the values that the conditions have at some time into the fields, and returns the status.
   */
  Supplier<int[]> impose(Job job, int parity, double now) {
    Sequence imposition = impositionByParity.get(parity);
    Supplier<int[]> outcome = watch(job, DoubleStream.of(now), () -> imposition.replayIn(job));
    for (Slot slot : plan.imposition.outputs()) {
      Buffers buffers = buffers(slot.field(), parity);
      Memory.copy(job, buffers.end(), buffers.start());
    }
    return outcome;
  }

  Supplier<Map<String, Field>> read(
      Job job, int parity, BiFunction<String, double[], Field> toField) {
    Map<String, Supplier<double[]>> reads = new LinkedHashMap<>();
    plan.evolving.forEach(
        field -> reads.put(field, Memory.read(job, buffers(field, parity).start())));
    return () -> {
      Map<String, Field> fields = new LinkedHashMap<>();
      reads.forEach((name, read) -> fields.put(name, toField.apply(name, read.get())));
      return fields;
    };
  }

  private Sequence imposition(int parity) {
    Sequence imposition = new Sequence();
    setClock(0, imposition);
    add(
        plan.imposition,
        0,
        List.of(),
        slot -> {
          Buffers buffers = buffers(slot.field(), parity);
          return slot.role() == Role.NEXT ? buffers.end() : buffers.start();
        },
        imposition);
    return imposition;
  }

  private static int timesInJob(SimulationPlan plan) {
    return plan.readsTime() ? MAX_STEPS_IN_JOB * plan.method.times().size() : 1;
  }

  /** The values of the inputs that never change. */
  private static Map<Slot, double[]> constants(SimulationPlan plan, Initial initial) {
    Map<Slot, double[]> constants = new LinkedHashMap<>();
    for (Slot slot : plan.inputs) {
      boolean evolves = slot.role() == Role.FIELD && plan.evolving.contains(slot.field());
      double[] values = initial.values().get(slot);
      if (values != null && !evolves) {
        constants.put(slot, values);
      }
    }
    return constants;
  }
}
