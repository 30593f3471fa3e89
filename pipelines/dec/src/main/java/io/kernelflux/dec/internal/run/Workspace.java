package io.kernelflux.dec.internal.run;

import static java.util.Objects.requireNonNull;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Launch;
import io.kernelflux.Loop;
import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.internal.compile.Argument;
import io.kernelflux.dec.internal.compile.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A plan with buffers for its temporaries and its solves. Use it while their job is recorded. */
final class Workspace {
  private final Plan plan;
  private final Memory memory;
  private final DecOptions options;
  private final @Nullable DeviceBuffer<int[]> status;
  private final List<DeviceBuffer<?>> buffers = new ArrayList<>();

  /** Each keeps its last solution, as the first guess of the next evaluation. */
  private final Map<Argument, Solver> solvers = new HashMap<>();

  /** The status buffer may be left out if the plan neither solves nor watches for NaN. */
  Workspace(Plan plan, Memory memory, DecOptions options, @Nullable DeviceBuffer<int[]> status) {
    this.plan = plan;
    this.memory = memory;
    this.options = options;
    this.status = status;
    plan.bufferLengths().forEach(length -> buffers.add(memory.reals(length)));
  }

  /** About how many bytes its buffers take. */
  static long bytes(Plan plan) {
    long values = plan.bufferLengths().stream().mapToLong(Integer::longValue).sum();
    long bytes = values * plan.target().real().bytes();
    for (Plan.Step step : plan.steps()) {
      bytes += step instanceof Plan.Solve solve ? Solver.bytes(solve.system()) : 0;
    }
    return bytes;
  }

  /** Hands over the steps of one evaluation, in order. */
  void bind(Binding binding, Consumer<Launch> launches, Consumer<Loop> loops) {
    for (Plan.Step step : plan.steps()) {
      if (step instanceof Plan.Solve solve) {
        loops.accept(loop(solve, binding));
      } else {
        launches.accept(launch((Plan.Gather) step, binding));
      }
    }
  }

  private Launch launch(Plan.Gather step, Binding binding) {
    Object[] arguments = new Object[step.arguments().size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = resolve(step.arguments().get(i), binding);
    }
    return step.kernel().over(step.indices()).with(arguments);
  }

  private Loop loop(Plan.Solve step, Binding binding) {
    DeviceBuffer<?> mask = step.held().map(held -> buffer(held, binding)).orElse(null);
    Solver solver =
        solvers.computeIfAbsent(
            step.solution(),
            first ->
                new Solver(
                    step.system(),
                    step.method(),
                    mask != null,
                    plan.target(),
                    memory,
                    options,
                    requireNonNull(status)));
    return solver.loop(
        List.of(buffer(step.right(), binding)), mask, List.of(buffer(step.solution(), binding)));
  }

  private Object resolve(Argument argument, Binding binding) {
    if (argument instanceof Argument.Fixed fixed) {
      return fixed.value();
    } else if (argument instanceof Argument.Parameter parameter) {
      return plan.target().real(binding.parameters().get(parameter.slot()));
    } else if (argument instanceof Argument.Watch watch) {
      return watch == Argument.Watch.TAG ? binding.tag() : requireNonNull(status);
    }
    return buffer(argument, binding);
  }

  private DeviceBuffer<?> buffer(Argument argument, Binding binding) {
    if (argument instanceof Argument.Input input) {
      return binding.inputs().get(input.slot());
    } else if (argument instanceof Argument.Output output) {
      return binding.outputs().get(output.slot());
    }
    return buffers.get(plan.bufferOf().get(((Argument.Temporary) argument).number()));
  }
}
