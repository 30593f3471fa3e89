package io.kernelflux.internal.threads;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Threads for tasks that are nearly always short but may block. No task waits behind a blocked one,
 * yet a burst of short ones needs few threads: while tasks wait, exactly one more thread is called
 * to look for them. The JDK's and Reactor's elastic pools start a thread for each task of a burst.
 */
public final class ElasticPool implements Executor {
  private static final long KEEP_ALIVE_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final String name;
  private final int maxThreads;
  private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();

  /** Threads that will look at the queue before they sleep or run a task. */
  private final AtomicInteger searchers = new AtomicInteger();

  private volatile boolean dismissed;

  // Guarded by this.
  private final Deque<Member> sleepers = new ArrayDeque<>();
  private int threads;

  public ElasticPool(String name, int maxThreads) {
    this.name = name;
    this.maxThreads = maxThreads;
  }

  @Override
  public void execute(Runnable task) {
    tasks.add(task);
    ensureSearcher();
  }

  /** Ends each thread as soon as it has nothing to do. Later tasks still run. */
  public synchronized void dismiss() {
    dismissed = true;
    sleepers.forEach(LockSupport::unpark);
  }

  private void ensureSearcher() {
    if (needsSearcher()) {
      callSearcher();
    }
  }

  private boolean needsSearcher() {
    return searchers.get() == 0 && !tasks.isEmpty();
  }

  private synchronized void callSearcher() {
    if (!needsSearcher()) {
      return;
    }
    Member sleeper = sleepers.pollFirst();
    if (sleeper != null) {
      searchers.incrementAndGet();
      sleeper.called = true;
      LockSupport.unpark(sleeper);
    } else if (threads < maxThreads) {
      startMember();
    }
  }

  private void startMember() {
    // Counted first, since it may take a task at once.
    searchers.incrementAndGet();
    try {
      new Member().start();
    } catch (Throwable noThread) {
      searchers.decrementAndGet();
      throw noThread;
    }
    threads++;
  }

  private final class Member extends Thread {
    private final Spin spin = new Spin();
    volatile boolean called;

    Member() {
      super(null, null, name, 0, false);
      setDaemon(true);
    }

    @Override
    public void run() {
      boolean needed = true;
      while (needed) {
        Runnable task = search();
        if (task == null) {
          needed = sleepUntilCalled();
        } else {
          perform(task);
        }
      }
    }

    private @Nullable Runnable search() {
      long since = System.nanoTime();
      Runnable task;
      do {
        task = tasks.poll();
      } while (task == null && spin.briefly(since));
      return task;
    }

    private void perform(Runnable task) {
      searchers.decrementAndGet();
      ensureSearcher();
      Tasks.runReporting(task);
      searchers.incrementAndGet();
    }

    private boolean sleepUntilCalled() {
      synchronized (ElasticPool.this) {
        called = false;
        sleepers.addFirst(this);
        searchers.decrementAndGet();
        ensureSearcher();
      }
      long deadline = System.nanoTime() + KEEP_ALIVE_NANOS;
      while (!called && !dismissed && deadline - System.nanoTime() > 0) {
        Tasks.clearInterrupt();
        LockSupport.parkNanos(deadline - System.nanoTime());
      }
      synchronized (ElasticPool.this) {
        if (!called) {
          sleepers.remove(this);
          threads--;
        }
        return called;
      }
    }
  }
}
