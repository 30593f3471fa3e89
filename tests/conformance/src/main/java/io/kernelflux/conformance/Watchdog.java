package io.kernelflux.conformance;

import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import reactor.blockhound.BlockHound;
import reactor.blockhound.BlockingOperationError;
import reactor.core.publisher.Hooks;
import reactor.test.StepVerifier;

/**
 * Fails a test for what no subscriber sees: a blocking call on a thread that must not block, an
 * uncaught exception, or an error that Reactor drops.
 */
final class Watchdog implements BeforeAllCallback, AfterEachCallback {
  private static final Queue<Throwable> INCIDENTS = new ConcurrentLinkedQueue<>();

  /** What has happened since the last call. */
  static List<Throwable> takeIncidents() {
    return Stream.generate(INCIDENTS::poll).takeWhile(Objects::nonNull).toList();
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    // Only the first call installs. It also finds the library's own integration.
    BlockHound.install(
        builder ->
            builder.blockingMethodCallback(
                method -> INCIDENTS.add(new BlockingOperationError(method))));
    Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> INCIDENTS.add(failure));
    Hooks.resetOnErrorDropped();
    Hooks.onErrorDropped(INCIDENTS::add);
    StepVerifier.setDefaultTimeout(Waits.PATIENCE);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    List<Throwable> incidents = takeIncidents();
    if (!incidents.isEmpty()) {
      throw new AssertionError(
          incidents.size() + " failures reached no subscriber. The first is the cause.",
          incidents.get(0));
    }
  }
}
