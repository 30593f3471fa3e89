package io.kernelflux.dec.internal.run;

import io.kernelflux.Job;
import io.kernelflux.dec.SimulationException;
import io.kernelflux.dec.internal.compile.Status;
import io.kernelflux.dec.internal.compile.Target;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/**
 * Steps whose size follows their error. A job tries one. The size is in a buffer, so every try
 * replays the same recording, and only the errors come back to the host.
 */
final class AdaptiveStepper extends Stepper {
  private static final double SAFETY = 0.9;
  private static final double MOST_SHRINKING = 0.2;
  private static final double MOST_GROWTH = 5;

  /**
   * As a share of dt. The pair's estimate is blind where a step times the rate of decay is 1, which
   * round numbers would hit.
   */
  private static final double FIRST_STEP = 1 / (32 * Math.PI);

  /** Steps below this share of dt, or of the time so far, would never arrive. */
  private static final double SMALLEST_STEP = 1e-13;

  private final RungeKutta pair;
  private final Sequence firstSlope = new Sequence();
  private final List<Sequence> tryByParity;
  private boolean hasSlope;
  private double time;
  private double size;

  AdaptiveStepper(State state, Initial initial, RungeKutta pair) {
    super(state, initial);
    this.pair = pair;
    time = schedule.time(0, 0);
    size = FIRST_STEP * schedule.dt();
    pair.addStage(state, 0, 0, firstSlope);
    tryByParity = List.of(attempt(0), attempt(1));
  }

  @Override
  boolean hasReached(long goal) {
    return time == schedule.time(goal, 0);
  }

  @Override
  Runnable advance(Job job, long goal) {
    double end = schedule.time(goal, 0);
    // A step stretches a little, rather than leave a sliver for the next.
    boolean arrives = time + 1.01 * size >= end;
    double tried = arrives ? end - time : size;
    Memory.write(job, state.stepSize, new double[] {tried});
    Supplier<int[]> status =
        state.watch(
            job,
            pair.times().stream().mapToDouble(share -> time + share * tried),
            () -> {
              if (!hasSlope) {
                firstSlope.replayIn(job);
              }
              tryByParity.get(parity()).replayIn(job);
            });
    return () -> judge(status.get(), tried, arrives ? end : time + tried);
  }

  private void judge(int[] status, double tried, double timeAfter) {
    SolveFailures.requireNone(status, Status.NEVER, clock -> " in step " + stepInHand());
    hasSlope = true;
    boolean finite = status[Status.FIRST_NAN] == Status.NEVER;
    int worst = finite ? worstField(status) : status[Status.FIRST_NAN] % state.plan.evolving.size();
    double error =
        finite ? (double) status[Status.ERRORS + worst] / Kernels.ERROR_UNITS : Double.MAX_VALUE;
    double factor = Math.max(MOST_SHRINKING, Math.min(SAFETY / Math.cbrt(error), MOST_GROWTH));
    if (error <= 1) {
      steps++;
      time = timeAfter;
    }
    // A step that was cut short to arrive says little about the next.
    size = factor >= 1 ? Math.max(size, factor * tried) : factor * tried;
    if (size < SMALLEST_STEP * Math.max(Math.abs(time), schedule.dt())) {
      throw stalled(state.plan.evolving.get(worst), finite);
    }
  }

  private long stepInHand() {
    return schedule.firstStep() + steps + 1;
  }

  private int worstField(int[] status) {
    int worst = 0;
    for (int field = 1; field < state.plan.evolving.size(); field++) {
      worst = status[Status.ERRORS + field] > status[Status.ERRORS + worst] ? field : worst;
    }
    return worst;
  }

  private SimulationException stalled(String field, boolean finite) {
    return new SimulationException(
        String.format(
            Locale.ROOT,
            "The field \"%s\" %s in step %d, at time %.6g, even with a step of %.2g.",
            field,
            finite ? "changed too fast for the tolerance" : "became NaN or infinite",
            stepInHand(),
            time,
            size),
        stepInHand(),
        field);
  }

  private Sequence attempt(int parity) {
    Kernels kernels = state.kernels;
    Target target = kernels.target();
    Scheme scheme = pair.scheme;
    List<State.Buffers> fields =
        state.plan.evolving.stream().map(field -> state.buffers(field, parity)).toList();
    Sequence attempt = new Sequence();
    Number first = target.real(scheme.combinations().get(0).get(0));
    for (State.Buffers field : fields) {
      attempt.add(
          kernels
              .each("advance", (int) field.start().length())
              .with(
                  first,
                  state.stepSize,
                  field.start(),
                  pair.slope(0, field),
                  pair.after(0, field)));
    }
    for (int stage = 1; stage < scheme.stages(); stage++) {
      pair.addStage(state, stage, parity, attempt);
    }
    Number relative = target.real(initial.relativeError());
    Number absolute = target.real(initial.absoluteError());
    for (int i = 0; i < fields.size(); i++) {
      State.Buffers field = fields.get(i);
      int n = (int) field.start().length();
      attempt.add(
          kernels
              .tiled("step-error", n)
              .with(
                  n,
                  i,
                  relative,
                  absolute,
                  field.start(),
                  field.end(),
                  pair.after(scheme.stages() - 1, field),
                  state.status));
    }
    return attempt;
  }
}
