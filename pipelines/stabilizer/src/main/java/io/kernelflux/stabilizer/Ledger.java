package io.kernelflux.stabilizer;

import io.kernelflux.DeviceValue;
import io.kernelflux.Job;
import io.kernelflux.stabilizer.internal.simulation.Coins;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.LongFunction;
import reactor.core.publisher.Mono;

/**
 * The {@link History} of a tableau on a device. Its rows count as valid only in one {@linkplain
 * DeviceValue#version version}, so any write that does not vouch for them brings the check back.
 */
final class Ledger {
  private static final long NEVER = -1;

  private final DeviceValue rows;
  private long validVersion = NEVER;
  private long collapses;

  Ledger(DeviceValue rows) {
    this.rows = rows;
  }

  /** For a job's turn, or an exclusive section. */
  synchronized History history() {
    return new History(validVersion == rows.version(), collapses);
  }

  /**
   * For the turn of a job that has just written rows with this history. The count never falls, or a
   * seed would repeat its outcomes after each overwrite.
   */
  synchronized void replace(History history) {
    validVersion = history.valid() ? rows.version() : NEVER;
    collapses = Math.max(collapses, history.collapses());
  }

  synchronized void confirm(long version) {
    validVersion = Math.max(validVersion, version);
  }

  /** Adds steps that leave valid rows valid, also if they are cancelled. */
  <T> T keepingValidity(Job job, Function<Job, T> steps) {
    AtomicBoolean wasValid = new AtomicBoolean();
    job.inTurn(() -> wasValid.set(history().valid()));
    T result = steps.apply(job);
    job.inTurn(() -> confirm(wasValid.get() ? rows.version() : NEVER));
    return result;
  }

  /**
   * Runs a body with the key for the next so many coins of a seed. No later call gets those coins,
   * unless the body fails. For an exclusive section.
   */
  <T> Mono<T> withCoins(long seed, int coins, LongFunction<Mono<T>> body) {
    return Mono.defer(
        () ->
            body.apply(Coins.key(seed, addCollapses(coins))).doOnError(e -> addCollapses(-coins)));
  }

  /** Returns the count before. */
  private synchronized long addCollapses(int count) {
    collapses += count;
    return collapses - count;
  }
}
