package io.kernelflux.internal.threads;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.LockSupport;
import reactor.core.scheduler.NonBlocking;

/** A device's event loop: runs tasks in order, and between them looks for finished device work. */
public final class DeviceThread extends Thread implements Executor, NonBlocking {
  private static final int TASKS_PER_TURN = 128;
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

  public void wake() {
    LockSupport.unpark(this);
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
    while (!stopped) {
      boolean ranTasks = runSomeTasks();
      if (watched.advance() || ranTasks) {
        idleSince = System.nanoTime();
      } else {
        idle(idleSince);
      }
    }
    while (!tasks.isEmpty()) {
      runSomeTasks();
    }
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
