package io.kernelflux.stress;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import reactor.core.publisher.Hooks;

/** While open, collects errors that reach no subscriber: dropped by Reactor, or uncaught. */
final class StrayErrors implements AutoCloseable {
  private final Queue<Throwable> errors = new ConcurrentLinkedQueue<>();
  private final Thread.UncaughtExceptionHandler usual = Thread.getDefaultUncaughtExceptionHandler();

  StrayErrors() {
    Hooks.onErrorDropped(errors::add);
    Thread.setDefaultUncaughtExceptionHandler((thread, error) -> errors.add(error));
  }

  void assertNone() {
    assertThat(errors).as("errors that reached no subscriber").isEmpty();
  }

  @Override
  public void close() {
    Hooks.resetOnErrorDropped();
    Thread.setDefaultUncaughtExceptionHandler(usual);
  }
}
