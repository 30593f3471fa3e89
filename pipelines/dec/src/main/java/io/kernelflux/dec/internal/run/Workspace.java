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

  /** Solves run one after another, so those of one size share their vectors. */
  private final Map<Integer, Solver> solvers = new HashMap<>();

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
    for (Plan.Step step : plan.steps()) {
      values += step instanceof Plan.Solve solve ? Solver.values(solve) : 0;
    }
    return values * plan.target().real().bytes();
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
    return step.kernel().over(step.rows()).with(arguments);
  }

  private Loop loop(Plan.Solve step, Binding binding) {
    Solver solver =
        solvers.computeIfAbsent(
            step.rows(),
            rows -> new Solver(plan.target(), rows, memory, options, requireNonNull(status)));
    return solver.loop(
        new Solver.Problem(
            step.method(),
            product(step.matrix()),
            step.transposed().map(this::product),
            buffer(step.right(), binding),
            buffer(step.preconditioner(), binding),
            buffer(step.solution(), binding)));
  }

  private Solver.Product product(Plan.Gather matrix) {
    return (x, y) -> launch(matrix, Binding.of(List.of(x), y));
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
