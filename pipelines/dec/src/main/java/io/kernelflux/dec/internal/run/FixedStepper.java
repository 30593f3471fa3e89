package io.kernelflux.dec.internal.run;

import io.kernelflux.Job;
import io.kernelflux.dec.SimulationException;
import io.kernelflux.dec.internal.compile.Status;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** Steps of one size. A job replays as many as take a few milliseconds, with no wait between. */
final class FixedStepper extends Stepper {
  private static final long JOB_NANOS = 8_000_000;

  /**
   * A tag for each field in each stage, so that the first NaN is told from those that it causes.
   */
  private final int tagsInStep;

  private final Method method;
  private final List<Sequence> stepByParity;
  private int stepsInJob = 1;

  FixedStepper(State state, Initial initial, Method method) {
    super(state, initial);
    this.method = method;
    tagsInStep = method.times().size() * state.plan.evolving.size();
    stepByParity = List.of(step(0), step(1));
  }

  @Override
  boolean hasReached(long goal) {
    return steps == goal;
  }

  @Override
  Runnable advance(Job job, long goal) {
    int count = (int) Math.min(stepsInJob, goal - steps);
    long start = System.nanoTime();
    Supplier<int[]> status =
        state.watch(
            job,
            LongStream.range(steps, steps + count).boxed().flatMapToDouble(this::stageTimes),
            () -> {
              for (int i = 0; i < count; i++) {
                stepByParity.get((parity() + i) % 2).replayIn(job);
              }
            });
    return () -> {
      requireHealthy(status.get());
      steps += count;
      long fitting = count * JOB_NANOS / Math.max(1, System.nanoTime() - start);
      stepsInJob =
          (int) Math.max(1, Math.min(fitting, Math.min(4L * stepsInJob, State.MAX_STEPS_IN_JOB)));
    };
  }

  private DoubleStream stageTimes(long tick) {
    return method.times().stream().mapToDouble(share -> schedule.time(tick, share));
  }

  private Sequence step(int parity) {
    Sequence step = new Sequence();
    method.addStep(state, parity, step);
    step.add(state.kernels.each("tick", 1).with(tagsInStep, state.status));
    return step;
  }

  private void requireHealthy(int[] status) {
    int firstNan = status[Status.FIRST_NAN];
    SolveFailures.requireNone(status, firstNan, clock -> " in step " + stepAt(clock));
    if (firstNan != Status.NEVER) {
      long step = stepAt(firstNan);
      String field = state.plan.evolving.get(firstNan % state.plan.evolving.size());
      throw new SimulationException(
          String.format(
              Locale.ROOT,
              "The field \"%s\" became NaN or infinite in step %d, at time %.6g. If it grew without"
                  + " bound, use a smaller dt or the adaptive integrator.",
              field,
              step,
              schedule.time(step - schedule.firstStep(), 0)),
          step,
          field);
    }
  }

  private long stepAt(int clock) {
    return schedule.firstStep() + steps + clock / tagsInStep + 1;
  }
}
