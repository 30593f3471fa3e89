package io.kernelflux.stress;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.stress.Await.PATIENCE;
import static io.kernelflux.stress.Await.result;
import static io.kernelflux.stress.Await.until;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.testkit.Leaks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** A burst of random operations from several threads on fresh cells, which is then checked. */
final class Round {
  private static final int THREADS = 4;
  private static final int OPERATIONS_PER_THREAD = 100;
  private static final int IN_FLIGHT_PER_THREAD = 6;
  private static final int CELLS = 6;

  /** Long enough for a launch to run in parts, and for a transfer to go around the streams. */
  private static final int LONG_CELL = 9000;

  private static final int SHORT_CELL = 64;

  /** With long cells, only a few scopes fit beside them. */
  static final long MEMORY = (CELLS + 5L) * LONG_CELL * Integer.BYTES;

  private final Device device;
  private final Witness witness;
  private final Runnable failAllocation;
  private final boolean closesDevice;
  private final List<Cell> cells = new ArrayList<>();

  /** Guarded by this. In order of subscription, which is the order that leases promise. */
  private final List<Attempt> journal = new ArrayList<>();

  Round(Device device, Witness witness, Runnable failAllocation, boolean closesDevice) {
    this.device = device;
    this.witness = witness;
    this.failAllocation = failAllocation;
    this.closesDevice = closesDevice;
  }

  List<Model.Outcome> play(SplittableRandom random) {
    int length = random.nextInt(3) == 0 ? LONG_CELL : SHORT_CELL;
    for (int i = 0; i < CELLS; i++) {
      // An allocation fault may be left over from the round before.
      cells.add(new Cell(result(device.allocate(INT, length).retry(1))));
    }
    Flux<Mono<Void>> clients =
        Flux.range(0, THREADS)
            .map(thread -> random.split())
            .map(own -> Mono.<Void>fromRunnable(() -> client(own)))
            .map(client -> client.subscribeOn(Schedulers.boundedElastic()));
    Flux.merge(clients).blockLast();
    if (closesDevice) {
      result(device.close());
    }
    for (Cell cell : cells) {
      for (Action last : List.of(Actions.read(cell), Actions.close(cell))) {
        Attempt attempt = new Attempt(last, false, false);
        journal.add(attempt);
        result(attempt.run(witness));
      }
    }
    Leaks.assertNone(device);
    // A cancelled job that writes no cell may be all that is left.
    until(() -> device.statistics().queueDepth() == 0);
    return check();
  }

  private void client(SplittableRandom random) {
    Actions actions = new Actions(device, cells, random);
    Semaphore room = new Semaphore(IN_FLIGHT_PER_THREAD);
    List<Disposable> started = new ArrayList<>();
    int closeAt = closesDevice ? random.nextInt(OPERATIONS_PER_THREAD) : -1;
    for (int i = 0; i < OPERATIONS_PER_THREAD; i++) {
      acquire(room, 1);
      Attempt attempt = new Attempt(actions.next(), oneIn(40, random), oneIn(10, random));
      Mono<Void> operation = attempt.run(witness);
      if (oneIn(10, random)) {
        operation = operation.timeout(Duration.ofNanos(random.nextInt(2_000_000)), Mono.empty());
      }
      started.add(subscribe(attempt, operation.doFinally(any -> room.release())));
      if (oneIn(6, random)) {
        started.get(Math.max(0, i - random.nextInt(IN_FLIGHT_PER_THREAD))).dispose();
      }
      if (oneIn(100, random)) {
        failAllocation.run();
      }
      if (i == closeAt) {
        device.close().subscribe();
      }
    }
    acquire(room, IN_FLIGHT_PER_THREAD);
  }

  private synchronized Disposable subscribe(Attempt attempt, Mono<Void> operation) {
    journal.add(attempt);
    return operation.subscribe();
  }

  private synchronized List<Model.Outcome> check() {
    Model model = new Model(closesDevice);
    List<Model.Outcome> outcomes = new ArrayList<>();
    for (Attempt attempt : journal) {
      try {
        outcomes.add(model.apply(attempt));
      } catch (AssertionError mismatch) {
        throw new AssertionError("The model disagrees with " + attempt, mismatch);
      }
    }
    return outcomes;
  }

  private static void acquire(Semaphore room, int permits) {
    try {
      assertThat(room.tryAcquire(permits, PATIENCE.toSeconds(), TimeUnit.SECONDS))
          .withFailMessage("An operation never ended.")
          .isTrue();
    } catch (InterruptedException anotherClientFailed) {
      Thread.currentThread().interrupt();
      throw new AssertionError(anotherClientFailed);
    }
  }

  private static boolean oneIn(int odds, SplittableRandom random) {
    return random.nextInt(odds) == 0;
  }
}
