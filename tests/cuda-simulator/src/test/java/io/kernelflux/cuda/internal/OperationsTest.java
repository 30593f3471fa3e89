package io.kernelflux.cuda.internal;

import static io.kernelflux.ElementType.DOUBLE;
import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.cuda.internal.Fixtures.all;
import static io.kernelflux.cuda.internal.Fixtures.finish;
import static jcuda.driver.CUresult.CUDA_ERROR_UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.kernelflux.DeviceException;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.ElementType;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.Fence;
import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Stream;
import io.kernelflux.simulator.OnSimulator;
import io.kernelflux.simulator.Simulator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import jcuda.driver.JCudaDriver;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@OnSimulator
class OperationsTest {
  private final List<Memory> allocations = new ArrayList<>();
  private final Simulator simulator = Simulator.get();
  private Driver driver;
  private Stream stream;

  @BeforeEach
  void open() {
    driver = Fixtures.openFirstDevice();
    stream = driver.streams().get(0);
  }

  @AfterEach
  void close() {
    allocations.forEach(Memory::free);
    driver.close();
  }

  @Test
  void blockingTransfersKeepTheirDataAroundChunkBoundaries() {
    int chunk = TransferLane.CHUNK_BYTES / Long.BYTES;
    for (int length : new int[] {1, chunk - 1, chunk, chunk + 1, 2 * chunk, 3 * chunk + 5}) {
      Memory memory = allocate(LONG, 7 + length);
      long[] source = LongStream.rangeClosed(1, 2 + length).map(i -> i * 0x1_0000_0001L).toArray();
      long[] target = new long[3 + length + 1];
      long[] expected = target.clone();
      System.arraycopy(source, 2, expected, 3, length);

      driver.write(memory, 7, new HostRange(LONG, source, 2, length));
      assertThat(simulator.unfinishedStreams()).isZero();
      driver.read(memory, 7, new HostRange(LONG, target, 3, length));

      assertThat(Arrays.mismatch(target, expected)).as("of %d elements", length).isEqualTo(-1);
    }
    assertThat(simulator.sleepingWaits()).as("waits that sleep for one chunk").isZero();
    finish(stream);
    assertThat(simulator.sleepingWaits()).as("waits that sleep for a fence").isOne();
  }

  @Test
  void fillsAndCopiesTouchOnlyTheirRanges() {
    long uneven = 0x8123_4567_89ab_cdefL;
    Memory longs = allocate(LONG, 9);
    Memory ints = allocate(INT, 4);
    long[] longValues = new long[9];
    int[] intValues = new int[4];

    stream.fill(longs, 0, 9, -1);
    stream.fill(longs, 1, 3, uneven);
    stream.fill(longs, 4, 1, 0);
    stream.copy(longs, 3, longs, 6, 2);
    stream.read(longs, 0, all(longValues));
    stream.fill(ints, 0, 4, 5);
    stream.fill(ints, 1, 2, uneven);
    stream.read(ints, 0, all(intValues));
    finish(stream);

    assertThat(longValues).containsExactly(-1, uneven, uneven, uneven, 0, -1, uneven, 0, -1);
    assertThat(intValues).containsExactly(5, 0x89ab_cdef, 0x89ab_cdef, 5);
  }

  @Test
  void offsetsPast32BitsDoNotWrap() {
    long far = 1L << 31;
    Memory memory = allocate(INT, far + 4);
    int[] start = new int[4];
    int[] end = new int[4];

    driver.write(memory, 0, all(start));
    driver.write(memory, far, all(1));
    stream.write(memory, far + 1, all(2));
    stream.fill(memory, far + 2, 1, 3);
    stream.copy(memory, far, memory, far + 3, 1);
    stream.read(memory, far, all(end));
    finish(stream);
    driver.read(memory, 0, all(start));

    assertThat(end).containsExactly(1, 2, 3, 1);
    assertThat(start).containsOnly(0);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aReadOfTheLargestQueuedSizeArrivesWithItsFence(boolean jcudaThrows) {
    JCudaDriver.setExceptionsEnabled(jcudaThrows);
    int[] source = IntStream.rangeClosed(1, (int) driver.queuedTransferLimit() / 4).toArray();
    int[] target = new int[source.length];
    Memory memory = allocate(INT, source.length);
    simulator.setBusy(true);

    stream.write(memory, 0, all(source));
    stream.read(memory, 0, all(target));
    Fence fence = stream.fence();
    assertThat(fence.poll()).isFalse();
    assertThat(target).containsOnly(0);

    simulator.setBusy(false);
    pollUntilReached(fence);
    assertThat(target).isEqualTo(source);
  }

  @Test
  void aThousandPendingTransfersNeverWaitAndTheirSlotsAndEventsAreReused() {
    Memory cell = allocate(INT, 1);
    simulator.logCalls();
    assertPendingRoundTripsArrive(cell, SlotPool.SLOTS_PER_SLAB / 2);
    assertThat(simulator.calls())
        .containsOnly(
            "cuMemcpyHtoDAsync",
            "cuMemcpyDtoHAsync",
            "cuEventCreate",
            "cuEventRecord",
            "cuEventQuery");

    simulator.logCalls();
    assertPendingRoundTripsArrive(cell, SlotPool.SLOTS_PER_SLAB / 2);
    assertThat(simulator.calls()).doesNotContain("cuEventCreate", "cuMemAllocHost");
  }

  @Test
  void morePendingTransfersThanSlotsPinAnotherSlab() {
    Memory cell = allocate(INT, 1);
    simulator.logCalls();

    assertPendingRoundTripsArrive(cell, SlotPool.SLOTS_PER_SLAB);

    assertThat(simulator.calls()).containsOnlyOnce("cuMemAllocHost");
  }

  @Test
  void launchesCarryTheirGeometryArgumentsAndIteration() {
    String source =
        """
        extern "C" __global__ void show(int i, double* x, float f, long long l, double d, int iteration) {
            double seen[] = {(double) i, f, (double) l, d, (double) gridDim.x, (double) blockDim.x};
            if (blockIdx.x == 0 && threadIdx.x < 6) x[6 * iteration + threadIdx.x] = seen[threadIdx.x];
        }""";
    Memory memory = allocate(DOUBLE, 18);
    Program program =
        driver.compile(
            new KernelCode(
                "show",
                "show",
                128,
                128,
                true,
                KernelCode.Needs.NOTHING,
                (code, dialect, lanes) -> source));
    Program.Binding first = program.bind(3, List.of(-7, memory, -1.5f, 1L << 40, 0.25));
    Program.Binding second = program.bind(70_000, List.of(8, memory, 2f, -1L, -3.0));
    double[] seen = new double[18];

    stream.launch(first, 0);
    stream.launch(second, 2);
    stream.launch(first, 1);
    stream.read(memory, 0, new HostRange(DOUBLE, seen, 0, seen.length));
    finish(stream);

    assertThat(Arrays.copyOfRange(seen, 0, 6))
        .containsExactly(-7, -1.5, 0x1p40, 0.25, 3, 128)
        .isEqualTo(Arrays.copyOfRange(seen, 6, 12));
    assertThat(seen).endsWith(8, 2, -1, -3, 70_000, 128);
    assertThatExceptionOfType(DeviceException.class)
        .isThrownBy(() -> program.bind(1, Collections.nCopies(1024, 0)))
        .withMessageContaining("fewer than 1024 arguments");
    program.unload();
  }

  @Test
  void eachStepMayRunOnAnotherThread() throws Exception {
    Memory memory = onNewThread(() -> allocate(INT, 1));
    Program program = onNewThread(() -> driver.compile(Fixtures.append()));

    onNewThread(Executors.callable(() -> driver.write(memory, 0, all(42))));
    Fence fence =
        onNewThread(
            () -> {
              stream.launch(program.bind(1, List.of(memory, 7)), 0);
              return stream.fence();
            });
    onNewThread(Executors.callable(fence::await));

    assertThat(onNewThread(fence::poll)).isTrue();
    assertThat(Fixtures.firstInt(driver, memory)).isEqualTo(4270);
    onNewThread(Executors.callable(program::unload));
  }

  @Test
  void boundThreadsTransferAtOnce() throws Exception {
    int length = TransferLane.CHUNK_BYTES / Integer.BYTES * 2 + 1;
    Callable<Boolean> roundTrip =
        () -> {
          driver.bindThread();
          int[] source = new Random(Thread.currentThread().getId()).ints(length).toArray();
          int[] target = new int[length];
          Memory memory = driver.allocate(INT, length);
          driver.write(memory, 0, all(source));
          driver.read(memory, 0, all(target));
          memory.free();
          return Arrays.equals(source, target);
        };
    ExecutorService workers = Executors.newFixedThreadPool(3);

    for (Future<Boolean> intact : workers.invokeAll(Collections.nCopies(6, roundTrip))) {
      assertThat(intact.get()).isTrue();
    }
    workers.shutdown();
  }

  @Test
  void runningOutOfMemoryLeavesTheDeviceUsable() {
    assertThatExceptionOfType(DeviceMemoryException.class)
        .isThrownBy(() -> driver.allocate(DOUBLE, 1L << 40))
        .withMessage("cuMemAlloc failed with CUDA_ERROR_OUT_OF_MEMORY (2).");

    assertPendingRoundTripsArrive(allocate(INT, 1), 1);
  }

  @Test
  void aFailedTransferLeavesNoChunkUnderWay() {
    int[] twoChunks = new int[TransferLane.CHUNK_BYTES / Integer.BYTES * 2];
    Memory memory = allocate(INT, twoChunks.length);
    simulator.failCalls(2, 1, CUDA_ERROR_UNKNOWN);

    assertThatExceptionOfType(DeviceException.class)
        .isThrownBy(() -> driver.write(memory, 0, all(twoChunks)))
        .withMessageStartingWith("cuMemcpyHtoDAsync failed");
    assertThat(simulator.unfinishedStreams()).isZero();
  }

  /** Enqueues every write, read and fence before the first poll. */
  private void assertPendingRoundTripsArrive(Memory cell, int count) {
    int[] sent = IntStream.rangeClosed(1, count).toArray();
    int[] received = new int[count];
    List<Fence> fences = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      stream.write(cell, 0, new HostRange(INT, sent, i, 1));
      stream.read(cell, 0, new HostRange(INT, received, i, 1));
      fences.add(stream.fence());
    }
    fences.forEach(OperationsTest::pollUntilReached);
    assertThat(received).isEqualTo(sent);
  }

  private static void pollUntilReached(Fence fence) {
    while (!fence.poll()) {
      Thread.yield();
    }
  }

  private <T> T onNewThread(Callable<T> step) throws Exception {
    FutureTask<T> task =
        new FutureTask<>(
            () -> {
              driver.bindThread();
              return step.call();
            });
    new Thread(task).start();
    return task.get();
  }

  private Memory allocate(ElementType<?> type, long length) {
    Memory memory = driver.allocate(type, length);
    allocations.add(memory);
    return memory;
  }
}
