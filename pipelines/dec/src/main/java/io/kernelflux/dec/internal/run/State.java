package io.kernelflux.dec.internal.run;

import static io.kernelflux.ElementType.INT;
import static java.util.Objects.requireNonNull;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Job;
import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.internal.compile.Status;
import io.kernelflux.dec.internal.graph.Inputs.Role;
import io.kernelflux.dec.internal.graph.Inputs.Slot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A simulation's buffers on a device. A step reads one copy of each field and writes the other, so
 * steps are bound twice, once for each <em>parity</em>, and nothing is ever copied.
 */
final class State {
  /** The buffers of a field that changes, as a step of one parity sees them. */
  record Buffers(
      DeviceBuffer<?> start,
      DeviceBuffer<?> end,
      DeviceBuffer<?> spare,
      List<DeviceBuffer<?>> slopes) {}

  final StagePlan stage;
  final DeviceBuffer<int[]> status;
  final DeviceBuffer<?> stepSize;
  private final Workspace workspace;
  private final Map<String, Buffers> evolving = new HashMap<>();
  private final Map<Slot, DeviceBuffer<?>> constants = new HashMap<>();

  State(Job job, StagePlan stage, Initial initial, DecOptions options) {
    Memory memory = new Memory(job, stage.plan().target().real(), true);
    this.stage = stage;
    this.status = job.upload(INT, Status.clean(stage.evolving.size()));
    this.stepSize = memory.upload(new double[] {initial.dt()});
    this.workspace = new Workspace(stage.plan(), memory, options, status);
    for (String field : stage.evolving) {
      double[] values = requireNonNull(initial.fields().get(field));
      DeviceBuffer<?> end = memory.reals(values.length);
      DeviceBuffer<?> spare = stage.scheme.stages() == 1 ? end : memory.reals(values.length);
      List<DeviceBuffer<?>> slopes = new ArrayList<>();
      while (slopes.size() < stage.scheme.storedSlopes()) {
        slopes.add(memory.reals(values.length));
      }
      evolving.put(field, new Buffers(memory.upload(values), end, spare, slopes));
    }
    for (Slot slot : stage.inputs) {
      if (slot.role() == Role.MASK) {
        constants.put(slot, memory.upload(requireNonNull(initial.masks().get(slot.field()))));
      } else if (slot.role() == Role.FIRST
          || (slot.role() == Role.FIELD && !evolving.containsKey(slot.field()))) {
        constants.put(slot, memory.upload(requireNonNull(initial.fields().get(slot.field()))));
      }
    }
  }

  /** About how many bytes its buffers take. */
  static long bytes(StagePlan stage, Initial initial) {
    int copies = stage.scheme.stages() == 1 ? 2 : 3 + stage.scheme.storedSlopes();
    long values = initial.masks().values().stream().mapToLong(mask -> mask.length).sum();
    for (Map.Entry<String, double[]> field : initial.fields().entrySet()) {
      long first = stage.inputs.contains(new Slot(Role.FIRST, field.getKey())) ? 1 : 0;
      values +=
          (first + (stage.evolving.contains(field.getKey()) ? copies : 1))
              * field.getValue().length;
    }
    return values * stage.plan().target().real().bytes() + Workspace.bytes(stage.plan());
  }

  Buffers buffers(String field, int parity) {
    Buffers even = requireNonNull(evolving.get(field));
    if (parity == 0) {
      return even;
    }
    List<DeviceBuffer<?>> slopes = new ArrayList<>(even.slopes());
    if (stage.scheme.isPair()) {
      Collections.swap(slopes, 0, slopes.size() - 1);
    }
    return new Buffers(/* start= */ even.end(), /* end= */ even.start(), even.spare(), slopes);
  }

  /** The state that a stage leaves. Stages alternate, so that the right one fills the end. */
  DeviceBuffer<?> after(int stageNumber, Buffers buffers) {
    if (stageNumber < 0) {
      return buffers.start();
    }
    return (stage.scheme.solutionStage() - stageNumber) % 2 == 0 ? buffers.end() : buffers.spare();
  }

  void addStage(int number, int parity, Sequence sequence) {
    List<Double> combination = stage.scheme.combinations().get(number);
    List<Double> parameters = new ArrayList<>(List.of(combination.get(number)));
    IntStream.range(0, stage.scheme.stages() - 1)
        .forEach(earlier -> parameters.add(earlier < number ? combination.get(earlier) : 0));
    Binding binding =
        new Binding(
            bind(stage.inputs, number, parity),
            bind(stage.outputs, number, parity),
            parameters,
            number * stage.evolving.size());
    workspace.bind(binding, sequence::add, sequence::add);
  }

  /** Resets the status before a job's steps, and returns what it is after them. */
  Supplier<int[]> watch(Job job, Runnable steps) {
    int[] clean = Status.clean(stage.evolving.size());
    job.write(status, 0, clean);
    steps.run();
    return job.read(status, 0, clean.length);
  }

  Supplier<Map<String, Field>> read(
      Job job, int parity, BiFunction<String, double[], Field> toField) {
    Map<String, Supplier<double[]>> reads = new LinkedHashMap<>();
    stage.evolving.forEach(
        field -> reads.put(field, Memory.read(job, buffers(field, parity).start())));
    return () -> {
      Map<String, Field> fields = new LinkedHashMap<>();
      reads.forEach((name, read) -> fields.put(name, toField.apply(name, read.get())));
      return fields;
    };
  }

  private List<DeviceBuffer<?>> bind(List<Slot> slots, int number, int parity) {
    return slots.stream().<DeviceBuffer<?>>map(slot -> bind(slot, number, parity)).toList();
  }

  private DeviceBuffer<?> bind(Slot slot, int number, int parity) {
    DeviceBuffer<?> constant = slot.role() == Role.STEP_SIZE ? stepSize : constants.get(slot);
    if (constant != null) {
      return constant;
    }
    Buffers buffers = buffers(slot.field(), parity);
    return switch (slot.role()) {
      case FIELD -> after(number - 1, buffers);
      case NEXT -> after(number, buffers);
      case SLOPE -> buffers.slopes().get(number);
      // A slope that does not count is bound to the start, which the kernel reads anyway.
      case EARLIER_SLOPE ->
          slot.stage() < number && stage.scheme.combinations().get(number).get(slot.stage()) != 0
              ? buffers.slopes().get(slot.stage())
              : buffers.start();
      default -> buffers.start();
    };
  }
}
