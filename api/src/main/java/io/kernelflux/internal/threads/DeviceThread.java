package io.kernelflux.internal.threads;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import reactor.core.scheduler.NonBlocking;

/**
 * A device's event loop: runs tasks in order, and between them looks for finished device work.
 *
 * <p>A job that is alone on its device, as each of {@code a.then(b)} is, would spend most of its
 * time being passed between threads. So where the driver allows, the subscriber's thread stands in
 * for this one to begin such a job, and the thread that reaches its fence does to end it. Whoever
 * does the work holds the <em>baton</em>, so the device's state never has two users.
 *
 * <p>A subscriber that is about to block on its job <em>attends</em> it for a while: it stays
 * awake, and stands in at each fence. A short job then wakes no thread at all.
 */
public final class DeviceThread extends Thread implements Executor, NonBlocking {
  private static final int TASKS_PER_ROUND = 128;

  /** About as long as a stand-in keeps the baton. */
  private static final int TRIES_FOR_BATON = 2048;

  /** Waking the threads that signal and that block adds a few percent to a longer job. */
  private static final long ATTENDANCE_NANOS = 2_000_000;

  private static final ThreadLocal<Spin> ATTENDANT_SPIN = ThreadLocal.withInitial(Spin::new);

  private static final long SHORTEST_NAP_NANOS = 10_000;
  private static final long LONGEST_NAP_NANOS = 1_000_000;

  /** The device work that the thread looks after. */
  public interface Watched {
    /** Handles whatever has finished, and says whether anything had. */
    boolean advance();

    /** Whether something is running that will not call {@link #fenceReached} when it ends. */
    boolean needsPolling();

    /** How many jobs are running. On other threads, only a hint. */
    int jobs();

    /** Whether the work wants every core of the host. A hint, which any thread may ask for. */
    boolean fillsHost();
  }

  private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
  private final Spin spin = new Spin();
  private final boolean allowsStandIns;
  private Watched watched;
  private final AtomicBoolean batonTaken = new AtomicBoolean();
  private final AtomicInteger attendants = new AtomicInteger();
  private volatile boolean fenceAwaitsAttendant;
  private volatile boolean woken;
  private volatile boolean stopped;

  /** Allow stand-ins only for work that is never polled, and is tied to no thread. */
  @SuppressWarnings("NullAway.Init") // Nothing is watched, or runs, before the start.
  public DeviceThread(String name, boolean allowsStandIns) {
    super(null, null, name, 0, false);
    this.allowsStandIns = allowsStandIns;
    setDaemon(true);
  }

  public void start(Watched work) {
    watched = work;
    start();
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

  /** Like {@link #offer}, for the task that begins a job. It may have run when this returns. */
  public boolean offerJob(Runnable start) {
    return (watched.jobs() == 0 && standIn(start)) || offer(start);
  }

  /** Like {@link #offerJob}, but it returns only when the job has ended or has proved long. */
  public boolean attendJob(Runnable start, BooleanSupplier hasEnded) {
    attendants.incrementAndGet();
    try {
      if (!offerJob(start)) {
        return false;
      }
      Spin spin = ATTENDANT_SPIN.get();
      long since = System.nanoTime();
      do {
        attendFence();
      } while (!hasEnded.getAsBoolean()
          && (watched.fillsHost() ? spin.briefly(since) : spin.upTo(ATTENDANCE_NANOS, since)));
      return true;
    } finally {
      attendants.decrementAndGet();
      attendFence();
    }
  }

  private void attendFence() {
    if (fenceAwaitsAttendant) {
      fenceAwaitsAttendant = false;
      if (!standIn(() -> {})) {
        wake();
      }
    }
  }

  /** Has finished work looked for. Safe on any thread. */
  public void fenceReached() {
    if (!leaveFenceToAttendant() && !(watched.jobs() == 1 && standIn(() -> {}))) {
      wake();
    }
  }

  private boolean leaveFenceToAttendant() {
    if (attendants.get() == 0) {
      return false;
    }
    fenceAwaitsAttendant = true;
    // The last attendant may have left just before that store.
    return attendants.get() > 0;
  }

  /** Runs a task and then looks for finished work, unless this thread is busy or has ended. */
  private boolean standIn(Runnable task) {
    if (!allowsStandIns || currentThread() == this || !tasks.isEmpty() || !takeBaton()) {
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
      batonTaken.set(false);
      if (woken || !tasks.isEmpty()) {
        LockSupport.unpark(this);
      }
    }
  }

  private void wake() {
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

  /** Works for one round, and says whether there was anything to do. */
  private boolean work() {
    if (!takeBaton()) {
      return false; // The stand-in wakes it.
    }
    try {
      woken = false;
      boolean ranTasks = runSomeTasks();
      return watched.advance() || ranTasks;
    } finally {
      batonTaken.set(false);
    }
  }

  private boolean takeBaton() {
    for (int tries = 0; tries < TRIES_FOR_BATON; tries++) {
      if (!batonTaken.get() && batonTaken.compareAndSet(false, true)) {
        return true;
      }
    }
    return false;
  }

  private boolean runSomeTasks() {
    for (int ran = 0; ran < TASKS_PER_ROUND; ran++) {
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
