package io.kernelflux.internal.job;

import io.kernelflux.internal.threads.DeviceThread;
import io.kernelflux.internal.threads.Futures;
import io.kernelflux.internal.threads.Mailbox;
import io.kernelflux.internal.threads.Origin;
import io.kernelflux.internal.threads.QueueLimit;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;

/** Lets operations onto a device's thread, for as long as the device is open. */
public final class Admission {
  private final String device;
  private final DeviceThread thread;
  private boolean closed;

  public Admission(String deviceId, DeviceThread thread) {
    this.device = "Device \"" + deviceId + "\"";
    this.thread = thread;
  }

  /** Refuses operations from now on. True the first time. */
  public boolean close() {
    boolean wasOpen = !closed;
    closed = true;
    return wasOpen;
  }

  public void requireOpen() {
    if (closed) {
      throw closedError();
    }
  }

  /** Safe on any thread, as are the methods below. */
  public IllegalStateException closedError() {
    return new IllegalStateException(device + " is closed.");
  }

  /** Refuses one more of {@code what}, if the device has its most already. */
  public void requirePlaceBeside(long others, String what) {
    QueueLimit.requirePlaceBeside(others, device, what);
  }

  /** A cold publisher of an action that needs an open device. A cancel does not stop it. */
  public Mono<Void> perform(Function<Origin, CompletableFuture<Void>> action) {
    return onThread(
        origin -> {
          requireOpen();
          return action.apply(origin);
        },
        mailbox -> mailbox.end(closedError()));
  }

  /** Like {@link #perform}, for an action that the device's own closing does anyway. */
  public Mono<Void> closing(Function<Origin, CompletableFuture<Void>> action) {
    return onThread(action, mailbox -> mailbox.end(null));
  }

  private Mono<Void> onThread(
      Function<Origin, CompletableFuture<Void>> action, Consumer<Mailbox<Void>> ifThreadHasEnded) {
    return Mono.create(
        sink -> {
          Mailbox<Void> mailbox = Mailbox.of(sink);
          Supplier<CompletableFuture<Void>> task = () -> action.apply(mailbox.origin());
          if (!thread.offer(() -> Futures.whenEnded(Futures.attempt(task), mailbox::end))) {
            ifThreadHasEnded.accept(mailbox);
          }
        });
  }
}
