package io.kernelflux.internal.threads;

/** Keeps a long-lived thread safe from the tasks that it runs. */
public final class Tasks {
  private Tasks() {}

  /** Runs a task, and hands whatever it throws to the thread's handler. */
  static void runReporting(Runnable task) {
    try {
      task.run();
    } catch (Throwable failure) {
      report(failure);
    }
    clearInterrupt();
  }

  static void report(Throwable failure) {
    Thread thread = Thread.currentThread();
    thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
  }

  /** An interrupt left by a task would turn every later park into a spin. */
  public static void clearInterrupt() {
    boolean unused = Thread.interrupted();
  }
}
