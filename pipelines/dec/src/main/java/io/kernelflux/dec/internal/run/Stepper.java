package io.kernelflux.dec.internal.run;

import io.kernelflux.Device;
import io.kernelflux.DeviceScope;
import io.kernelflux.Job;
import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.Snapshot;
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
  final Kernels kernels;

  /** How many have been taken, which also says which buffers hold the fields. */
  long steps;

  Stepper(State state, Initial initial) {
    this.state = state;
    this.initial = initial;
    this.kernels = new Kernels(state.stage.plan().target());
  }

  public static Flux<Snapshot> run(
      Device device, StagePlan stage, Initial initial, DecOptions options) {
    return device.usingMany(
        State.bytes(stage, initial),
        scope ->
            scope
                .<Stepper>submit(
                    job -> {
                      State state = new State(job, stage, initial, options);
                      Stepper stepper =
                          stage.scheme.isPair()
                              ? new AdaptiveStepper(state, initial)
                              : new FixedStepper(state, initial);
                      return () -> stepper;
                    })
                .flatMapMany(stepper -> stepper.frames(scope)));
  }

  /** Whether the time is dt times this. */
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
              if (goal == initial.steps()) {
                sink.complete();
              }
              return goal + Math.min(initial.snapshotEvery(), initial.steps() - goal);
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
          Supplier<Map<String, Field>> fields = state.read(job, parity(), initial.toField());
          return () -> new Snapshot(steps, goal * initial.dt(), fields.get());
        });
  }
}
