package io.kernelflux.internal.threads;

import io.kernelflux.DeviceException;
import io.kernelflux.DeviceLostException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.util.Loggers;

/** Makes a driver's blocking calls off the device thread, and reports back on it. */
public final class Workers {
  private static final int MAX_THREADS = 16;

  private final ElasticPool pool;
  private final Runnable bindThread;
  private final Executor deviceThread;
  private int pending;

  /** Each blocking call is preceded by {@code bindThread}, on the same thread. */
  public Workers(String name, Runnable bindThread, Executor deviceThread) {
    this.pool = new ElasticPool(name, MAX_THREADS);
    this.bindThread = bindThread;
    this.deviceThread = deviceThread;
  }

  public <T> CompletableFuture<T> call(Supplier<T> blocking) {
    Supplier<T> bound =
        () -> {
          bindThread.run();
          return blocking.get();
        };
    CompletableFuture<T> called = CompletableFuture.supplyAsync(bound, pool);
    pending++;
    return called.handleAsync(this::report, deviceThread);
  }

  private <T> T report(T value, @Nullable Throwable failure) {
    pending--;
    if (failure != null) {
      throw signallable(Futures.cause(failure));
    }
    return value;
  }

  public boolean areBusy() {
    return pending > 0;
  }

  /** Ends the threads, because the device has closed. */
  public void dismiss() {
    pool.dismiss();
  }

  @SuppressWarnings("NullAway") // Null is Void's one value.
  public CompletableFuture<Void> run(Runnable blocking) {
    return call(
        () -> {
          blocking.run();
          return null;
        });
  }

  /** Gives handles back to the driver. It never fails. */
  public <H> CompletableFuture<Void> releaseAll(List<H> handles, Consumer<H> release) {
    return handles.isEmpty()
        ? Futures.DONE
        : run(() -> handles.forEach(handle -> releaseQuietly(handle, release)))
            .exceptionally(Workers::logRelease);
  }

  public static <H> void releaseQuietly(H handle, Consumer<H> release) {
    try {
      release.accept(handle);
    } catch (Throwable failure) {
      logRelease(failure);
    }
  }

  /** No subscriber is left to tell, and the other handles must still be released. */
  private static @Nullable Void logRelease(Throwable failure) {
    if (!(Futures.cause(failure) instanceof DeviceLostException)) {
      Loggers.getLogger(Workers.class).warn("A driver would not take a handle back.", failure);
    }
    return null;
  }

  /** Reactor throws an {@link Error} past {@code onError}, which would hang the subscriber. */
  public static RuntimeException signallable(Throwable failure) {
    return failure instanceof RuntimeException ordinary
        ? ordinary
        : new DeviceException("The operation failed: " + failure, failure);
  }
}
