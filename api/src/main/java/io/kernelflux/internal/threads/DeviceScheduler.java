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
    thread.requireRunning();
    return timed(task, immediate::schedule, tick -> timer().schedule(tick, delay, unit));
  }

  @Override
  public Disposable schedulePeriodically(Runnable task, long delay, long period, TimeUnit unit) {
    thread.requireRunning();
    return timed(
        task, immediate::schedule, tick -> timer().schedulePeriodically(tick, delay, period, unit));
  }

  @Override
  public Worker createWorker() {
    return new TimedWorker(thread, immediate.createWorker(), timer().createWorker());
  }

  @Override
  public boolean isDisposed() {
    return thread.isShutDown();
  }

  private static Scheduler timer() {
    return Schedulers.parallel();
  }

  private static Disposable timed(
      Runnable task, Function<Runnable, Disposable> target, Function<Runnable, Disposable> timer) {
    Disposable.Swap queued = Disposables.swap();
    return Disposables.composite(queued, timer.apply(() -> queued.replace(target.apply(task))));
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
      thread.requireRunning();
      return timed(task, immediate::schedule, tick -> timer.schedule(tick, delay, unit));
    }

    @Override
    public Disposable schedulePeriodically(Runnable task, long delay, long period, TimeUnit unit) {
      thread.requireRunning();
      return timed(
          task, immediate::schedule, tick -> timer.schedulePeriodically(tick, delay, period, unit));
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
  }
}
