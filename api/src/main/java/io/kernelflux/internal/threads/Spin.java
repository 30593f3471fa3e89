package io.kernelflux.internal.threads;

/**
 * One thread's short wait before it sleeps. Waking a sleeper costs more than a small kernel does,
 * and an operation passes through several threads.
 */
public final class Spin {
  private static final long BRIEF_NANOS = 60_000;

  /** A pause this long gave the core to a busy thread, for a whole time slice. */
  private static final long LOST_SLICE_NANOS = 500_000;

  private static final long ABSTAIN_NANOS = 20_000_000;

  private long abstainUntil = System.nanoTime();

  /** Pauses and answers true, unless the thread has been idle for long enough to sleep. */
  public boolean briefly(long idleSinceNanos) {
    return upTo(BRIEF_NANOS, idleSinceNanos);
  }

  /** The same with a limit of the caller's. */
  public boolean upTo(long limitNanos, long idleSinceNanos) {
    long before = System.nanoTime();
    if (before - idleSinceNanos > limitNanos || before - abstainUntil < 0) {
      return false;
    }
    pause();
    // On a crowded core a sleeper does better: it is run as soon as it is woken.
    long after = System.nanoTime();
    if (after - before > LOST_SLICE_NANOS) {
      abstainUntil = after + ABSTAIN_NANOS;
    }
    return true;
  }

  @SuppressWarnings("ThreadPriorityCheck") // The thread that is waited for may need this very core.
  public static void pause() {
    Thread.yield();
  }
}
