package io.kernelflux.stabilizer.internal.text;

import io.kernelflux.internal.io.FileErrors;
import io.kernelflux.stabilizer.PauliText.Progress;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;
import reactor.core.scheduler.Schedulers;

/**
 * Turns blocking I/O into a cold Mono. The work reports to a meter, which passes the report on and
 * throws once the subscriber has cancelled, so whatever reports progress can also be stopped.
 */
public final class BlockingIo {
  /** Blocking work with a result. */
  @FunctionalInterface
  public interface Call<T> {
    @Nullable T call(Progress meter) throws IOException;
  }

  /** Blocking work without a result. */
  @FunctionalInterface
  public interface Task {
    void run(Progress meter) throws IOException;
  }

  private BlockingIo() {}

  /** Emits the work's result. An I/O failure is signalled as "Cannot {verb} {name}: ...". */
  public static <T> Mono<T> call(String verb, String name, Progress progress, Call<T> work) {
    return Mono.<T>create(sink -> drive(work, progress, sink))
        .onErrorMap(IOException.class, failure -> FileErrors.cannot(verb, name, failure))
        .subscribeOn(Schedulers.boundedElastic());
  }

  /** Like {@link #call}, but only completes. */
  public static Mono<Void> run(String verb, String name, Progress progress, Task work) {
    return call(
        verb,
        name,
        progress,
        meter -> {
          work.run(meter);
          return null;
        });
  }

  private static <T> void drive(Call<T> work, Progress progress, MonoSink<T> sink) {
    AtomicBoolean cancelled = new AtomicBoolean();
    sink.onCancel(() -> cancelled.set(true));
    Progress meter =
        (bytes, totalBytes) -> {
          progress.update(bytes, totalBytes);
          if (cancelled.get()) {
            throw new CancellationException();
          }
        };
    try {
      sink.success(work.call(meter));
    } catch (IOException | RuntimeException failure) {
      // Failing is how cancelled work stops. Reactor would log that as a dropped error.
      if (!cancelled.get()) {
        sink.error(failure);
      }
    }
  }
}
