package io.kernelflux.dec.internal.run;

import io.kernelflux.Device;
import io.kernelflux.DeviceScope;
import io.kernelflux.Job;
import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.SimulationException;
import io.kernelflux.dec.Snapshot;
import io.kernelflux.dec.internal.compile.Status;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Takes a simulation through time in short jobs, so that it can be cancelled and lets other work
 * through. Each job is planned only when the one before it has ended.
 */
public abstract sealed class Stepper permits FixedStepper, AdaptiveStepper {

  final State state;
  final Initial initial;
  final Schedule schedule;

  /** How many have been taken since the start, which also says which buffers hold the fields. */
  long steps;

  Stepper(State state, Initial initial) {
    this.state = state;
    this.initial = initial;
    this.schedule = initial.schedule();
  }

  public static Flux<Snapshot> run(
      Device device, SimulationPlan plan, Initial initial, DecOptions options) {
    return device.usingMany(
        State.bytes(plan, initial),
        scope ->
            scope
                .<Stepper>submit(
                    job -> {
                      State state = new State(job, plan, initial, options);
                      Stepper stepper =
                          plan.method instanceof RungeKutta pair && pair.scheme.isPair()
                              ? new AdaptiveStepper(state, initial, pair)
                              : new FixedStepper(state, initial, plan.method);
                      return () -> stepper;
                    })
                .flatMapMany(stepper -> stepper.frames(scope)));
  }

  /** Whether so many times dt have passed since the start. */
  abstract boolean hasReached(long goal);

  /** Adds some steps towards a goal, and returns what takes note of them once they have run. */
  abstract Runnable advance(Job job, long goal);

  int parity() {
    return (int) (steps % 2);
  }

  /** With no prefetch, a frame that the subscriber has not asked for holds the next one back. */
  private Flux<Snapshot> frames(DeviceScope scope) {
    Flux<Long> goals =
        Flux.generate(
            () -> 0L,
            (goal, sink) -> {
              sink.next(goal);
              if (goal == schedule.ticks()) {
                sink.complete();
              }
              return schedule.nextSnapshot(goal);
            });
    return goals.concatMap(goal -> advanceTo(goal, scope).then(frame(goal, scope)), 0);
  }

  private Mono<Void> advanceTo(long goal, DeviceScope scope) {
    if (hasReached(goal)) {
      return Mono.empty();
    }
    Mono<Runnable> oneJob =
        scope.submit(
            job -> {
              job.name("time steps");
              Runnable note = advance(job, goal);
              return () -> note;
            });
    return oneJob.doOnNext(Runnable::run).repeat(() -> !hasReached(goal)).then();
  }

  private Mono<Snapshot> frame(long goal, DeviceScope scope) {
    return scope.submit(
        job -> {
          double time = schedule.time(goal, 0);
          if (!state.plan.imposition.outputs().isEmpty()) {
            Supplier<int[]> status = state.impose(job, parity(), time);
            job.check(() -> requireFiniteConditions(status.get(), time));
          }
          Supplier<Map<String, Field>> fields = state.read(job, parity(), initial.toField());
          return () -> new Snapshot(schedule.firstStep() + steps, time, fields.get());
        });
  }

  private void requireFiniteConditions(int[] status, double time) {
    SolveFailures.requireNone(status, Status.NEVER, clock -> " for the fixed values");
    if (status[Status.FIRST_NAN] != Status.NEVER) {
      String field = state.plan.evolving.get(status[Status.FIRST_NAN]);
      throw new SimulationException(
          String.format(
              Locale.ROOT,
              "With its fixed values at time %.6g, the field \"%s\" is NaN or infinite.",
              time,
              field),
          schedule.firstStep() + steps,
          field);
    }
  }
}
