package io.kernelflux.files;

import io.kernelflux.ByteProgress;
import io.kernelflux.internal.io.FileErrors;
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
final class BlockingIo {
  /** Blocking work, whose result is null if it has none. */
  @FunctionalInterface
  interface Call<T> {
    @Nullable T call(ByteProgress meter) throws IOException;
  }

  private BlockingIo() {}

  /** Emits the work's result. An I/O failure is signalled as "Cannot {verb} {name}: ...". */
  static <T> Mono<T> call(String verb, String name, ByteProgress progress, Call<T> work) {
    return Mono.<T>create(sink -> drive(work, progress, sink))
        .onErrorMap(IOException.class, failure -> FileErrors.cannot(verb, name, failure))
        .subscribeOn(Schedulers.boundedElastic());
  }

  private static <T> void drive(Call<T> work, ByteProgress progress, MonoSink<T> sink) {
    AtomicBoolean cancelled = new AtomicBoolean();
    sink.onCancel(() -> cancelled.set(true));
    ByteProgress meter =
        (bytes, totalBytes) -> {
          progress.update(bytes, totalBytes);
          if (cancelled.get()) {
            throw new CancellationException();
          }
        };
    try {
      sink.success(work.call(meter));
    } catch (IOException | RuntimeException | LinkageError | OutOfMemoryError failure) {
      // Reactor would throw the last two, as of a missing module or a full heap, past the
      // subscriber.
      // Failing is how cancelled work stops. Reactor would log that as a dropped error.
      if (!cancelled.get()) {
        sink.error(failure);
      }
    }
  }
}
