package io.kernelflux.internal.threads;

import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** A {@link DeviceThread} as a Reactor scheduler. Delays are kept by the parallel scheduler. */
public final class DeviceScheduler implements Scheduler {
  private final DeviceThread thread;
  private final Scheduler immediate;

  public DeviceScheduler(DeviceThread thread) {
    this.thread = thread;
    this.immediate = Schedulers.fromExecutor(thread);
  }

  @Override
  public Disposable schedule(Runnable task) {
    thread.requireRunning();
    return immediate.schedule(task);
  }

  @Override
  public Disposable schedule(Runnable task, long delay, TimeUnit unit) {
    return createWorker().schedule(task, delay, unit);
  }

  @Override
  public Disposable schedulePeriodically(Runnable task, long delay, long period, TimeUnit unit) {
    return createWorker().schedulePeriodically(task, delay, period, unit);
  }

  @Override
  public Worker createWorker() {
    return new TimedWorker(thread, immediate.createWorker(), Schedulers.parallel().createWorker());
  }

  @Override
  public boolean isDisposed() {
    return thread.isShutDown();
  }

  private record TimedWorker(DeviceThread thread, Worker immediate, Worker timer)
      implements Worker {
    @Override
    public Disposable schedule(Runnable task) {
      thread.requireRunning();
      return immediate.schedule(task);
    }

    @Override
    public Disposable schedule(Runnable task, long delay, TimeUnit unit) {
      return timed(task, tick -> timer.schedule(tick, delay, unit));
    }

    @Override
    public Disposable schedulePeriodically(Runnable task, long delay, long period, TimeUnit unit) {
      return timed(task, tick -> timer.schedulePeriodically(tick, delay, period, unit));
    }

    @Override
    public void dispose() {
      timer.dispose();
      immediate.dispose();
    }

    @Override
    public boolean isDisposed() {
      return immediate.isDisposed();
    }

    private Disposable timed(Runnable task, Function<Runnable, Disposable> startTimer) {
      thread.requireRunning();
      Disposable.Swap queued = Disposables.swap();
      Runnable tick = () -> queued.replace(immediate.schedule(task));
      return Disposables.composite(queued, startTimer.apply(tick));
    }
  }
}
