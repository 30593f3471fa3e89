package io.kernelflux.internal.threads;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import reactor.core.scheduler.NonBlocking;

/**
 * A device's event loop: runs tasks in order, and between them looks for finished device work.
 *
 * <p>The device's state belongs to whoever has the <em>turn</em>. That is this thread, but while it
 * is idle another may {@linkplain #standIn stand in} for it.
 */
public final class DeviceThread extends Thread implements Executor, NonBlocking {
  private static final int TASKS_PER_TURN = 128;

  /** About as long as a stand-in keeps the turn. */
  private static final int TRIES_FOR_TURN = 2048;

  private static final long SHORTEST_NAP_NANOS = 10_000;
  private static final long LONGEST_NAP_NANOS = 1_000_000;

  /** The device work that the thread looks after. */
  public interface Watched {
    /** Handles whatever has finished, and says whether anything had. */
    boolean advance();

    /** Whether something is running that will not {@link #wake} the thread when it ends. */
    boolean needsPolling();
  }

  private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
  private final Spin spin = new Spin();
  private final Watched watched;
  private final AtomicBoolean turnTaken = new AtomicBoolean();
  private volatile boolean woken;
  private volatile boolean stopped;

  public DeviceThread(String name, Watched watched) {
    super(null, null, name, 0, false);
    this.watched = watched;
    setDaemon(true);
  }

  @Override
  public void execute(Runnable task) {
    if (!offer(task)) {
      throw rejection();
    }
  }

  void requireRunning() {
    if (stopped) {
      throw rejection();
    }
  }

  private RejectedExecutionException rejection() {
    return new RejectedExecutionException(getName() + " has ended: its device is closed.");
  }

  /** Queues a task that will certainly run, or answers false because the thread has ended. */
  public boolean offer(Runnable task) {
    tasks.add(task);
    if (stopped && tasks.remove(task)) {
      return false;
    }
    if (currentThread() != this) {
      wake();
    }
    return true;
  }

  /**
   * Runs a task here and now and then looks for finished work, as this thread would. That spares
   * two switches of thread, but suits only work that is never polled and is tied to no thread.
   *
   * @return false, with nothing done, if this thread has other work or has ended
   */
  public boolean standIn(Runnable task) {
    if (currentThread() == this || !tasks.isEmpty() || !takeTurn()) {
      return false;
    }
    try {
      if (stopped) {
        return false;
      }
      task.run();
      boolean advanced = true;
      while (advanced) {
        advanced = watched.advance();
      }
      return true;
    } finally {
      turnTaken.set(false);
      if (woken || !tasks.isEmpty()) {
        LockSupport.unpark(this);
      }
    }
  }

  public void wake() {
    if (!woken) {
      woken = true;
      LockSupport.unpark(this);
    }
  }

  /** Ends the thread once the tasks that it has accepted have run. */
  public void shutDown() {
    stopped = true;
    wake();
  }

  public boolean isShutDown() {
    return stopped;
  }

  @Override
  public void run() {
    long idleSince = System.nanoTime();
    boolean busy = false;
    while (!stopped || !tasks.isEmpty()) {
      busy = (busy || woken || !tasks.isEmpty() || watched.needsPolling()) && work();
      if (busy) {
        idleSince = System.nanoTime();
      } else if (!stopped) {
        idle(idleSince);
      }
    }
  }

  /** Takes one turn, and says whether there was anything to do. */
  private boolean work() {
    if (!takeTurn()) {
      return false; // The stand-in wakes it.
    }
    try {
      woken = false;
      boolean ranTasks = runSomeTasks();
      return watched.advance() || ranTasks;
    } finally {
      turnTaken.set(false);
    }
  }

  private boolean takeTurn() {
    for (int tries = 0; tries < TRIES_FOR_TURN; tries++) {
      if (!turnTaken.get() && turnTaken.compareAndSet(false, true)) {
        return true;
      }
    }
    return false;
  }

  private boolean runSomeTasks() {
    for (int ran = 0; ran < TASKS_PER_TURN; ran++) {
      Runnable task = tasks.poll();
      if (task == null) {
        return ran > 0;
      }
      Tasks.runReporting(task);
    }
    return true;
  }

  private void idle(long since) {
    if (spin.briefly(since)) {
      return;
    }
    Tasks.clearInterrupt();
    if (watched.needsPolling()) {
      // Noticing late then adds at most a sixteenth to a kernel's time.
      long nap = (System.nanoTime() - since) / 16;
      LockSupport.parkNanos(Math.min(Math.max(nap, SHORTEST_NAP_NANOS), LONGEST_NAP_NANOS));
    } else {
      LockSupport.park();
    }
  }
}
