package io.kernelflux.internal.threads;

/**
 * The short wait before a thread sleeps. Waking a sleeper costs more than a small kernel does, and
 * an operation passes through several threads.
 */
public final class Spin {
  private static final long LIMIT_NANOS = 60_000;

  private Spin() {}

  /** Pauses and answers true, unless the thread has been idle for long enough to sleep. */
  public static boolean briefly(long idleSinceNanos) {
    return upTo(LIMIT_NANOS, idleSinceNanos);
  }

  /** The same with a limit of the caller's. */
  public static boolean upTo(long limitNanos, long idleSinceNanos) {
    if (System.nanoTime() - idleSinceNanos > limitNanos) {
      return false;
    }
    pause();
    return true;
  }

  @SuppressWarnings("ThreadPriorityCheck") // The thread that is waited for may need this very core.
  public static void pause() {
    Thread.yield();
  }
}
