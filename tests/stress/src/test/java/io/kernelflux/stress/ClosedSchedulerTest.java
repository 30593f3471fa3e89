package io.kernelflux.stress;

import static io.kernelflux.stress.Await.result;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import reactor.core.scheduler.Scheduler;

class ClosedSchedulerTest extends OnTestDevice {
  @Test
  void everyWayToScheduleIsRefusedAndOnlyTheCallerIsTold() {
    Scheduler scheduler = device.scheduler();
    Scheduler.Worker worker = scheduler.createWorker();
    Runnable task = () -> {};
    result(device.close());

    try (StrayErrors strays = new StrayErrors()) {
      for (ThrowingCallable scheduling :
          List.<ThrowingCallable>of(
              () -> scheduler.schedule(task),
              () -> scheduler.schedule(task, 1, TimeUnit.HOURS),
              () -> scheduler.schedulePeriodically(task, 1, 1, TimeUnit.HOURS),
              () -> worker.schedule(task),
              () -> worker.schedule(task, 1, TimeUnit.HOURS),
              () -> worker.schedulePeriodically(task, 1, 1, TimeUnit.HOURS))) {
        assertThatThrownBy(scheduling).isInstanceOf(RejectedExecutionException.class);
      }
      strays.assertNone();
    }
  }
}
