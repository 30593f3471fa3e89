package io.kernelflux.cli;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.kernelflux.cli.common.Failures;
import io.kernelflux.cli.common.Streams;
import java.util.concurrent.CountDownLatch;
import reactor.core.scheduler.Schedulers;

/** Ties the command to the process: its streams, its signals and its exit status. */
public final class Main {
  private static final int SECONDS_TO_UNWIND = 2;

  private Main() {}

  public static void main(String[] args) {
    Streams streams = Streams.ofProcess();
    // Reactor logs to System.out, but standard output is for results alone.
    System.setOut(System.err);

    CountDownLatch unwound = new CountDownLatch(1);
    Thread command = Thread.currentThread();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> cancel(command, unwound)));
    // Reactor throws an OutOfMemoryError past its subscriber, which would wait for ever.
    Thread.UncaughtExceptionHandler exit =
        (thread, failure) -> System.exit(Failures.report(failure, streams.err()));
    Thread.setDefaultUncaughtExceptionHandler(exit);
    Schedulers.onHandleError(exit::uncaughtException);

    int status;
    try {
      status = KernelfluxCommand.execute(streams, args);
    } finally {
      unwound.countDown();
    }
    System.exit(status);
  }

  /** Lets the command close its device, since a driver may crash if it is unloaded mid-kernel. */
  private static void cancel(Thread command, CountDownLatch unwound) {
    command.interrupt();
    try {
      boolean unused = unwound.await(SECONDS_TO_UNWIND, SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
