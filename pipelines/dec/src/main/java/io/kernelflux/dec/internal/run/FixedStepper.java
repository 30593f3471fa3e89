package io.kernelflux.dec.internal.run;

import io.kernelflux.Job;
import io.kernelflux.dec.SimulationException;
import io.kernelflux.dec.internal.compile.Status;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** Steps of one size. A job replays as many as take a few milliseconds, with no wait between. */
final class FixedStepper extends Stepper {
  private static final long JOB_NANOS = 8_000_000;
  private static final int MAX_STEPS_IN_JOB = 1024;

  /**
   * A tag for each field in each stage, so that the first NaN is told from those that it causes.
   */
  private final int tagsInStep;

  private final List<Sequence> stepByParity;
  private int stepsInJob = 1;

  FixedStepper(State state, Initial initial) {
    super(state, initial);
    tagsInStep = state.stage.scheme.stages() * state.stage.evolving.size();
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
          (int) Math.max(1, Math.min(fitting, Math.min(4L * stepsInJob, MAX_STEPS_IN_JOB)));
    };
  }

  private Sequence step(int parity) {
    Sequence step = new Sequence();
    for (int stage = 0; stage < state.stage.scheme.stages(); stage++) {
      state.addStage(stage, parity, step);
    }
    step.add(kernels.each("tick", 1).with(tagsInStep, state.status));
    return step;
  }

  private void requireHealthy(int[] status) {
    int firstNan = status[Status.FIRST_NAN];
    SolveFailures.requireNone(status, firstNan, clock -> " in step " + stepAt(clock));
    if (firstNan != Status.NEVER) {
      long step = stepAt(firstNan);
      String field = state.stage.evolving.get(firstNan % state.stage.evolving.size());
      throw new SimulationException(
          String.format(
              Locale.ROOT,
              "The field \"%s\" became NaN or infinite in step %d, at time %.6g. If it grew without"
                  + " bound, use a smaller dt or the adaptive integrator.",
              field,
              step,
              step * initial.dt()),
          step,
          field);
    }
  }

  private long stepAt(int clock) {
    return steps + clock / tagsInStep + 1;
  }
}
