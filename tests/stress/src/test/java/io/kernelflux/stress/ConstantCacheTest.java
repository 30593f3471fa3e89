package io.kernelflux.stress;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.stress.Await.assertFailure;
import static io.kernelflux.stress.Await.result;
import static io.kernelflux.stress.Await.until;
import static io.kernelflux.stress.Kernels.accumulate;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.ConstantArray;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceException;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.Leases;
import io.kernelflux.Recording;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Copies of constants, on a device whose cache may keep half of its memory. */
class ConstantCacheTest extends OnTestDevice {
  private static final int FIFTH = CAPACITY / 20 * Integer.BYTES;
  private static final int BUFFERS = 2 * Integer.BYTES;

  /** Or a garbage collection could free a copy that a test is about to count. */
  private final List<ConstantArray<int[]>> alive = new ArrayList<>();

  @Test
  void jobsThatAskTogetherShareOneUploadEvenIfTheFirstLeaves() {
    AtomicInteger built = new AtomicInteger();
    ConstantArray<int[]> table =
        ConstantArray.computed(INT, 3, () -> new int[] {built.incrementAndGet(), 0, 0});
    result(use(table(4, 0), x));
    kit.holdAllocations();
    CompletableFuture<Void> first = use(table, x).toFuture();
    result(kit.heldAllocation());
    CompletableFuture<Void> second = queued(use(table, y));

    first.cancel(true);
    kit.release();

    result(second);
    assertThat(result(value(x))).isEqualTo(1);
    assertThat(result(value(y))).isEqualTo(11);
    assertThat(built).hasValue(1);
  }

  @Test
  void aWarmJobMakesNoTransfer() {
    ConstantArray<int[]> table = ConstantArray.of(INT, new int[] {2});
    long before = kit.transfers();

    result(use(table, x).repeat(4).then());

    assertThat(kit.transfers() - before).isOne();
    assertThat(result(value(x))).isEqualTo(11);
  }

  @Test
  void theLeastRecentlyUsedGoesFirst() {
    ConstantArray<int[]> a = table(FIFTH, 1);
    ConstantArray<int[]> b = table(FIFTH, 1);
    ConstantArray<int[]> c = table(FIFTH, 1);

    assertThat(missesOf(a, b, a, c)).isEqualTo(3);
    assertThat(missesOf(a, c)).isZero();
    assertThat(missesOf(b)).isOne();
    assertThat(device.memory().cached()).isEqualTo(2 * FIFTH);
  }

  @Test
  void aCopyInUseIsPassedOverAndGoesAfterItsJob() {
    ConstantArray<int[]> large = table(3 * FIFTH, 5);
    CompletableFuture<Void> reader = running(use(large, x));
    CompletableFuture<Void> other = queued(use(table(FIFTH, 7), y));
    assertThat(device.memory().cached()).isEqualTo(4 * FIFTH);

    kit.release();

    result(reader);
    result(other);
    assertThat(device.memory().cached()).isLessThanOrEqualTo(FIFTH);
    assertThat(result(value(x))).isEqualTo(6);
    assertThat(result(value(y))).isEqualTo(17);
  }

  @Test
  void aCancelledJobKeepsItsCopyUntilTheDeviceHasFinished() {
    running(use(table(MOST, 5), x)).cancel(true);
    CompletableFuture<Void> waiting = queued(jobOfBytes(MOST));

    assertThat(device.memory().cached()).isEqualTo(MOST);
    assertThat(device.memory().used()).isEqualTo(MOST + BUFFERS);
    kit.release();

    result(waiting);
    assertThat(result(value(x))).isEqualTo(6);
    assertThat(device.memory().cached()).isZero();
  }

  @Test
  void runningJobsAreChargedOnceForWhatTheyShare() {
    ConstantArray<int[]> table = table(MOST, 1);
    CompletableFuture<Void> first = running(use(table, x));
    CompletableFuture<Void> second = queued(use(table, y));

    assertThat(device.statistics().constantCacheHits()).as("both admitted").isOne();
    kit.release();

    result(first);
    result(second);
    assertThat(device.memory().peak()).isEqualTo(MOST + BUFFERS);
    assertThat(device.memory().used()).isEqualTo(BUFFERS);
  }

  @Test
  void laterReadersDoNotKeepAJobFromTheRoomThatItWaitsFor() {
    result(jobOfBytes(4)); // Or it would wait for its kernel, not for room.
    ConstantArray<int[]> table = table(MOST, 1);
    CompletableFuture<Void> first = running(use(table, x));
    CompletableFuture<Void> waiting = queued(device.exclusively(List.of(), jobOfBytes(MOST)));
    until(() -> device.statistics().queueDepth() == 2);
    CompletableFuture<Void> later = queued(use(table, y));

    assertThat(device.statistics().constantCacheHits()).isZero();
    kit.release();

    List.of(first, waiting, later).forEach(Await::result);
    assertThat(device.statistics().constantCacheMisses()).isEqualTo(2);
  }

  @Test
  void aJobThatWaitedWhileItsCopyWasEvictedUploadsItAgain() {
    ConstantArray<int[]> table = table(2 * FIFTH, 2);
    Mono<Void> replay = device.replay(Recording.of(accumulate(table, x)));
    result(replay);
    var section = holding(body -> device.exclusively(List.of(x), body));
    CompletableFuture<Void> waiting = queued(replay);

    result(jobOfBytes(MOST));
    assertThat(device.memory().cached()).isZero();
    section.dispose();

    result(waiting);
    assertThat(result(value(x))).isEqualTo(5);
  }

  @Test
  void aJobsOwnBuffersEvictOtherCopiesButNotItsOwn() {
    ConstantArray<int[]> own = table(FIFTH, 1);
    ConstantArray<int[]> other = table(FIFTH, 1);
    missesOf(own, other);

    result(
        device.execute(
            job -> {
              job.scratch(INT, MOST / Integer.BYTES);
              job.launch(accumulate(own, x));
            }));

    assertThat(device.statistics().constantCacheMisses()).isEqualTo(2);
    assertThat(missesOf(other)).isOne();
  }

  @Test
  void aReservationPaysForTheConstantsOfItsJobs() {
    Mono<Void> scoped = device.using(CAPACITY - BUFFERS, scope -> use(table(MOST, 3), x));

    result(scoped.repeat(2).then());

    assertThat(result(value(x))).isEqualTo(10);
    assertThat(device.memory().used()).isEqualTo(BUFFERS);
  }

  @Test
  void aReservationThatEndsBeforeItsJobLeavesTheChargeUntilThen() {
    running(device.using(MOST, scope -> use(table(FIFTH, 3), x))).cancel(true);
    until(() -> device.memory().used() == FIFTH + BUFFERS);

    kit.release();

    assertThat(result(value(x))).isEqualTo(4);
    until(() -> device.memory().used() == BUFFERS);
  }

  @Test
  void aConstantNeedsNoLease() {
    ConstantArray<int[]> table = table(4, 1);
    var section = holding(body -> device.exclusively(List.of(x), use(table, x).then(body)));

    result(use(table, y).contextWrite(Leases.failFast()));

    section.dispose();
    assertThat(result(value(y))).isEqualTo(11);
  }

  @Test
  void whatCannotFitIsRefusedBeforeItIsComputed() {
    ConstantArray<int[]> huge =
        ConstantArray.computed(
            INT,
            CAPACITY,
            () -> {
              throw new AssertionError();
            });

    assertFailure(use(huge, x))
        .isInstanceOf(DeviceMemoryException.class)
        .hasMessageContainingAll("4.0 MiB", "1.0 MiB");
  }

  @Test
  void aFailedUploadMarksNothingAndIsTriedAgain() {
    ConstantArray<int[]> table = table(FIFTH, 2);
    for (Runnable fault : List.<Runnable>of(kit::failNextAllocation, kit::failNextTransfer)) {
      fault.run();

      assertFailure(use(table, x)).isInstanceOf(DeviceException.class);

      assertThat(device.memory().cached()).isZero();
    }
    result(use(table, x));
    assertThat(result(value(x))).isEqualTo(3);
  }

  @Test
  void aSupplierThatMisbehavesFailsTheJobAlone() {
    RuntimeException own = new IllegalStateException("The mesh has no dual.");
    ConstantArray<int[]> throwing =
        ConstantArray.computed(
            INT,
            1,
            () -> {
              throw own;
            });

    assertFailure(use(throwing, x)).isSameAs(own);
    assertFailure(use(ConstantArray.computed(INT, 2, () -> new int[3]), x))
        .hasMessage("The supplier of a constant array of 2 ints returned 3 elements.");
    assertFailure(use(ConstantArray.computed(INT, 2, () -> new int[Integer.MAX_VALUE]), x))
        .isInstanceOf(DeviceMemoryException.class)
        .hasMessageContaining("-Xmx");
    assertThat(result(value(x))).isEqualTo(1);
  }

  @Test
  void theCopyOfACollectedConstantIsFreedThoughItWasReplayed() {
    result(device.replay(Recording.of(accumulate(Kernels.table(FIFTH, 1), x))).repeat(1).then());

    until(
        () -> {
          System.gc();
          return device.memory().cached() == 0;
        });

    assertThat(result(value(x))).isEqualTo(3);
  }

  @Test
  void closingTheDeviceWaitsForAnUploadAndFreesIt() {
    kit.holdAllocations();
    CompletableFuture<Void> uploading = use(table(FIFTH, 1), x).toFuture();
    result(kit.heldAllocation());
    CompletableFuture<Void> closing = queued(device.close());
    assertThat(closing).isNotDone();

    kit.release();

    result(closing);
    assertFailure(uploading).hasMessageContaining("is closed");
    assertThat(device.memory().cached()).isZero();
  }

  @Test
  void thousandsOfConstantsStayWithinTheLimit() {
    List<ConstantArray<int[]>> tables =
        Flux.range(0, 2000).map(i -> table(1000 + 4 * i, 1)).collectList().block();

    for (ConstantArray<int[]> table : tables) {
      result(use(table, x));
      assertThat(device.memory().cached()).isLessThanOrEqualTo(CAPACITY / 2);
    }

    assertThat(result(value(x))).isEqualTo(2001);
  }

  private ConstantArray<int[]> table(int bytes, int value) {
    ConstantArray<int[]> table = Kernels.table(bytes, value);
    alive.add(table);
    return table;
  }

  private Mono<Void> use(ConstantArray<int[]> table, DeviceBuffer<int[]> sum) {
    return device.launch(accumulate(table, sum));
  }

  private long missesOf(ConstantArray<?>... tables) {
    long before = device.statistics().constantCacheMisses();
    for (ConstantArray<?> table : tables) {
      result(device.launch(accumulate(table, x)));
    }
    return device.statistics().constantCacheMisses() - before;
  }
}
