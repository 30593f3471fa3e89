package io.kernelflux.internal.device;

import io.kernelflux.DeviceException;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.threads.DeviceThread;
import io.kernelflux.internal.threads.Futures;
import io.kernelflux.internal.threads.Standstill;
import io.kernelflux.internal.threads.Workers;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The end of a device's closing. A kernel may never end, so it is interrupted after half of the
 * user's limit, and at the limit the subscriber stops waiting. The closing itself goes on.
 */
final class Shutdown {
  private static final int MOST_NAMES = 8;

  private final Driver driver;
  private final DeviceThread thread;
  private final Workers workers;
  private final Duration limit;
  private final Supplier<List<String>> running;
  private final CompletableFuture<Void> closed = new CompletableFuture<>();
  private CompletableFuture<Void> idle = Futures.DONE;
  private CompletableFuture<?> interruption = Futures.DONE;

  /** {@code running} names the work that the driver has not finished. */
  Shutdown(
      Driver driver,
      DeviceThread thread,
      Workers workers,
      Duration limit,
      Supplier<List<String>> running) {
    this.driver = driver;
    this.thread = thread;
    this.workers = workers;
    this.limit = limit;
    this.running = running;
  }

  /** Once the device is idle, runs {@code giveBack}, closes the driver and ends the threads. */
  void begin(CompletableFuture<Void> idle, Supplier<CompletableFuture<Void>> giveBack) {
    this.idle = idle;
    Futures.whenEnded(
        idle.thenCompose(ready -> interruption)
            .thenCompose(ready -> giveBack.get())
            .thenCompose(ready -> workers.run(driver::close)),
        failure -> {
          workers.dismiss();
          thread.shutDown();
          Futures.end(closed, failure);
        });
  }

  /** Ends when the device has closed, or fails once the limit has passed from now. */
  CompletableFuture<Void> closedInTime() {
    CompletableFuture<Void> outcome = closed.copy();
    long nanos = TimeUnit.NANOSECONDS.convert(limit);
    ifRunningAfter(nanos / 2, names -> interrupt());
    ifRunningAfter(nanos, names -> outcome.completeExceptionally(stillRunning(names)));
    return outcome;
  }

  private void ifRunningAfter(long nanos, Consumer<List<String>> action) {
    Runnable check =
        () -> {
          // A job that is only compiling or allocating will end by itself.
          List<String> names = running.get();
          if (!names.isEmpty()) {
            action.accept(names);
          }
        };
    Futures.whenEnded(
        idle.copy().orTimeout(nanos, TimeUnit.NANOSECONDS),
        timeout -> {
          if (timeout != null) {
            thread.offer(check);
          }
        });
  }

  private void interrupt() {
    if (interruption == Futures.DONE) {
      // If the driver cannot, or fails, the error at the limit tells the user.
      interruption = workers.call(driver::interrupt).exceptionally(failure -> false);
    }
  }

  private DeviceException stillRunning(List<String> names) {
    return new DeviceException(
        ("Device \"%s\" did not close within %s, because it has not finished %s%s. It closes when"
                + " that ends. If it is only slow, raise DeviceOptions.withCloseLimit.")
            .formatted(
                driver.info().id(),
                Standstill.inSeconds(limit),
                String.join(", ", names.subList(0, Math.min(names.size(), MOST_NAMES))),
                names.size() > MOST_NAMES ? " and more" : ""));
  }
}
