package io.kernelflux.qec.internal.collect;

import static java.util.Objects.requireNonNull;

import io.kernelflux.Device;
import io.kernelflux.DevicePool;
import io.kernelflux.qec.Tally;
import java.util.HashMap;
import java.util.Map;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * One run of a trial over a pool, from a total so far to the limits.
 *
 * <p>Each device claims the next shots, as many as it takes a few seconds for. Their verdicts are
 * counted strictly in the shots' order, and up to the very shot that reaches a limit. So the total
 * depends on neither devices nor batches, and slow shots, which fail more often, are never left
 * out.
 */
public final class Sweep {
  /** About what a kill loses, and how often there is progress to show. */
  private static final double SECONDS_PER_BATCH = 2;

  /** Fewer would leave the decoder's lanes idle. */
  private static final int LEAST_SHOTS_PER_PROCESSOR = 128;

  private static final int FASTEST_GROWTH = 4;

  /** A job's shots, which stay its own if the pool moves it to another device. */
  private static final class Claim {
    long first = -1;
    int count;
    byte[] verdicts = {};
  }

  private final Trial trial;
  private final Limits limits;
  private final Map<Device, Double> paces = new HashMap<>();
  private final Map<Long, Claim> judged = new HashMap<>();
  private Tally total;
  private long claimed;
  private long lastCounted = System.nanoTime();

  private Sweep(Trial trial, Limits limits, Tally total) {
    this.trial = trial;
    this.limits = limits;
    this.total = total;
    this.claimed = total.shots();
  }

  /** Emits what is to be added to {@code total}, which must be short of the limits. */
  public static Flux<Tally> run(DevicePool pool, Trial trial, Limits limits, Tally total) {
    return Flux.defer(() -> new Sweep(trial, limits, total).run(pool));
  }

  private Flux<Tally> run(DevicePool pool) {
    Flux<Claim> claims = Mono.fromSupplier(Claim::new).repeat(this::hasShotsLeft);
    return pool.run(claims, this::judge)
        .map(this::count)
        .filter(added -> added.shots() > 0)
        .takeUntil(added -> isDone());
  }

  private Mono<Claim> judge(Device device, Claim claim) {
    assign(claim, device);
    if (claim.count == 0) {
      return Mono.empty();
    }
    long start = System.nanoTime();
    return trial
        .judge(device, claim.first, claim.count)
        .map(verdicts -> finish(claim, verdicts, device, secondsSince(start)));
  }

  private synchronized boolean hasShotsLeft() {
    return claimed < limits.shots();
  }

  private synchronized boolean isDone() {
    return limits.areReachedBy(total);
  }

  private synchronized void assign(Claim claim, Device device) {
    if (claim.first >= 0) {
      return;
    }
    double untilEnoughErrors =
        (double) (limits.errors() - total.errors()) * total.shots() / (total.errors() + 1);
    double wanted = Math.min(paces.getOrDefault(device, 0.0), untilEnoughErrors);
    wanted = Math.max(wanted, LEAST_SHOTS_PER_PROCESSOR * device.info().processors());
    long allowed = Math.min(trial.mostShotsOn(device.info()), limits.shots() - claimed);
    claim.first = claimed;
    claim.count = (int) Math.min(allowed, (long) wanted);
    claimed += claim.count;
  }

  private synchronized Claim finish(Claim claim, byte[] verdicts, Device device, double seconds) {
    paces.put(device, claim.count * Math.min(FASTEST_GROWTH, SECONDS_PER_BATCH / seconds));
    claim.verdicts = verdicts;
    return claim;
  }

  /** Counts every batch that no earlier one is holding back. */
  private synchronized Tally count(Claim arrived) {
    judged.put(arrived.first, arrived);
    long errorsWanted = limits.errors() - total.errors();
    long shots = 0;
    long errors = 0;
    long unconverged = 0;
    while (errors < errorsWanted && judged.containsKey(total.shots() + shots)) {
      byte[] verdicts = requireNonNull(judged.remove(total.shots() + shots)).verdicts;
      for (int i = 0; i < verdicts.length && errors < errorsWanted; i++) {
        shots++;
        errors += verdicts[i] == Trial.RIGHT ? 0 : 1;
        unconverged += verdicts[i] == Trial.UNCONVERGED ? 1 : 0;
      }
    }
    Tally added = trial.tallyOf(shots, errors, unconverged, secondsSince(lastCounted));
    if (shots > 0) {
      total = total.plus(added);
      lastCounted = System.nanoTime();
    }
    return added;
  }

  private static double secondsSince(long nanos) {
    return (System.nanoTime() - nanos) / 1e9;
  }
}
