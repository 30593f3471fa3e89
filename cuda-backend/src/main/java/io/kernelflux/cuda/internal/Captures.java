package io.kernelflux.cuda.internal;

import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps captures of graphs apart from waits for a whole context, which the driver refuses while any
 * stream is being captured. It serves the process, since devices share a GPU's context.
 */
final class Captures {
  private static final ReadWriteLock LOCK = new ReentrantReadWriteLock();

  private Captures() {}

  /** Never waits: gives null, without capturing, while a context is being waited for. */
  static <T> @Nullable T attempt(Supplier<@Nullable T> capture) {
    if (!LOCK.readLock().tryLock()) {
      return null;
    }
    try {
      return capture.get();
    } finally {
      LOCK.readLock().unlock();
    }
  }

  /** Blocking. */
  static void excludeDuring(Runnable wait) {
    LOCK.writeLock().lock();
    try {
      wait.run();
    } finally {
      LOCK.writeLock().unlock();
    }
  }
}
