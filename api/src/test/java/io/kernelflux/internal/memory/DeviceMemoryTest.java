package io.kernelflux.internal.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kernelflux.DeviceMemoryException;
import io.kernelflux.DeviceOptions;
import io.kernelflux.ElementType;
import io.kernelflux.internal.jvm.JvmDriver;
import io.kernelflux.internal.meter.Meters;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.threads.Origin;
import io.kernelflux.internal.threads.Standstill;
import io.kernelflux.internal.threads.Workers;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import reactor.util.context.Context;

/** The line for memory, with the test as the device's thread and its clock. */
class DeviceMemoryTest {
  private static final Origin OUTSIDE = Origin.of(Context.empty(), new Object());
  private static final DeviceOptions OPTIONS =
      DeviceOptions.defaults().withThreads(1).withMemoryLimit(400);

  private final BlockingQueue<Runnable> deviceThread = new LinkedBlockingQueue<>();
  private final AtomicBoolean atWork = new AtomicBoolean();
  private final Driver driver = new JvmDriver(OPTIONS);
  private final Standstill standstill =
      new Standstill(Duration.ofMinutes(10), timer -> {}, atWork::get);
  private final Reclaimer reclaimer = new Reclaimer(deviceThread::add);
  private final DeviceMemory memory =
      new DeviceMemory(
          driver,
          OPTIONS,
          deviceThread::add,
          new Workers("test", () -> {}, deviceThread::add),
          standstill,
          reclaimer,
          new Meters(),
          freed -> {});
  private final Allocation frame = new Allocation(ElementType.INT, 100, false, null);
  private CompletableFuture<Void> nextFrame;

  @BeforeEach
  void fillTheDeviceAndAskForMore() throws InterruptedException {
    MemoryRequest first = request(frame);
    await(memory.admit(first).thenCompose(admitted -> memory.provide(first)));
    memory.release(first);
    nextFrame = memory.admit(request(new Allocation(ElementType.INT, 100, false, null)));
  }

  @AfterEach
  void closeDriver() {
    driver.close();
  }

  @Test
  void aRequestThatOnlyACloseCanServeFailsSoonOnAStillDevice() throws InterruptedException {
    reviewAfter(0);
    reviewAfter(1);

    assertThatThrownBy(() -> nextFrame.getNow(null))
        .hasCauseInstanceOf(DeviceMemoryException.class);
  }

  @Test
  void itWaitsForASlowConsumerThatKeepsTheDeviceAtWork() throws InterruptedException {
    atWork.set(true);
    reviewAfter(60);
    assertThat(nextFrame).isNotDone();

    memory.free(frame);

    await(nextFrame);
    assertThat(nextFrame).isCompleted();
  }

  @Test
  void butNoLongerThanTheStandstillLimit() throws InterruptedException {
    atWork.set(true);
    reviewAfter(601);

    assertThat(nextFrame).isCompletedExceptionally();
  }

  @Test
  void theGarbageCollectorMayTakeAPooledArray() throws InterruptedException {
    nextFrame.cancel(false);
    memory.free(frame);
    WeakReference<Object> first = useAndFree();

    System.gc();

    assertThat(memory.usage().pooled()).isPositive();
    assertThat(first.get()).isNull();
    useAndFree();
  }

  /** Returns the array that a small allocation got. */
  private WeakReference<Object> useAndFree() throws InterruptedException {
    Allocation small = new Allocation(ElementType.INT, 10, false, null);
    MemoryRequest request = request(small);
    await(memory.admit(request).thenCompose(admitted -> memory.provide(request)));
    memory.release(request);
    Object array = small.memory().handle();
    assertThat((int[]) array).hasSize(10);
    memory.free(small);
    return new WeakReference<>(array);
  }

  private MemoryRequest request(Allocation allocation) {
    MemoryRequest request = memory.newRequest(OUTSIDE, null);
    request.add(allocation);
    return request;
  }

  /** Reviews the line, and awaits the search for lost buffers that this starts. */
  private void reviewAfter(int seconds) throws InterruptedException {
    standstill.review(System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds));
    await(reclaimer.search());
  }

  private void await(CompletableFuture<?> future) throws InterruptedException {
    while (!future.isDone()) {
      deviceThread.take().run();
    }
  }
}
