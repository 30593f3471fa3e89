package io.kernelflux.internal.check;

import io.kernelflux.Device;
import io.kernelflux.DeviceCheck;
import io.kernelflux.DeviceCheck.Outcome;
import io.kernelflux.DeviceCheck.Result;
import io.kernelflux.DeviceException;
import io.kernelflux.DeviceLostException;
import io.kernelflux.DeviceOptions;
import io.kernelflux.internal.check.KnownAnswers.Test;
import io.kernelflux.internal.device.Discovery;
import io.kernelflux.internal.device.Discovery.Found;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** One run of every known-answer test on one device, one test at a time. */
public final class Checker {
  /** Far longer than any compiler takes, so that only a hang reaches it. */
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Found found;
  private final Verdicts verdicts;
  private volatile boolean lost;
  private volatile boolean hung;

  Checker(Found found, Verdicts verdicts) {
    this.found = found;
    this.verdicts = verdicts;
  }

  public static Mono<DeviceCheck> check(String id) {
    return Discovery.describe(id)
        .flatMap(
            found ->
                new Checker(found, Verdicts.configured())
                    .run(Discovery.open(id, DeviceOptions.defaults())));
  }

  Mono<DeviceCheck> run(Mono<Device> opening) {
    return Mono.usingWhen(opening, this::runAll, this::close)
        .onErrorResume(DeviceException.class, failure -> Mono.just(List.of(failureToOpen(failure))))
        .publishOn(Schedulers.boundedElastic())
        .map(this::conclude);
  }

  private Mono<List<Result>> runAll(Device device) {
    return Flux.fromIterable(verdicts.parts())
        .concatMap(
            part ->
                Flux.fromIterable(part.testsFor(found.info()))
                    .concatMap(test -> runOne(device, part.part(), test)))
        .collectList();
  }

  private Mono<Result> runOne(Device device, String part, Test test) {
    if (lost || hung || (test.needsDouble() && !found.hasDouble())) {
      String reason = lost || hung ? "" : "The device lacks double.";
      return Mono.just(new Result(part, test.name(), Outcome.SKIPPED, reason, Duration.ZERO));
    }
    long start = System.nanoTime();
    return Mono.defer(() -> test.run().apply(device))
        .timeout(PATIENCE)
        .thenReturn("")
        .onErrorResume(failure -> Mono.just(noteFailure(failure)))
        .map(
            reason ->
                new Result(
                    part,
                    test.name(),
                    reason.isEmpty() ? Outcome.PASSED : Outcome.FAILED,
                    reason,
                    Duration.ofNanos(System.nanoTime() - start)));
  }

  private String noteFailure(Throwable failure) {
    lost = failure instanceof DeviceLostException;
    hung = failure instanceof TimeoutException;
    return hung ? "It did not end in " + PATIENCE.toSeconds() + " s." : describe(failure);
  }

  /**
   * Closing waits for the device, so a hung one is left to itself. A lost one may fail to close.
   */
  private Mono<Void> close(Device device) {
    Mono<Void> closing = device.close().onErrorComplete();
    return hung ? Mono.fromRunnable(closing::subscribe) : closing;
  }

  private static Result failureToOpen(DeviceException failure) {
    return new Result("runtime", "opening", Outcome.FAILED, describe(failure), Duration.ZERO);
  }

  private static String describe(Throwable failure) {
    return failure.getClass().getSimpleName() + ": " + failure.getMessage();
  }

  /** After one failure the device is trusted with nothing. */
  private DeviceCheck conclude(List<Result> results) {
    boolean passed = results.stream().noneMatch(result -> result.outcome() == Outcome.FAILED);
    boolean remembered = true;
    for (KnownAnswers part : verdicts.parts()) {
      remembered &= verdicts.record(found, part, passed);
    }
    return new DeviceCheck(found.info(), found.driver(), verdicts.library(), results, remembered);
  }
}
