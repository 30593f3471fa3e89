package io.kernelflux.opencl.internal;

import static io.kernelflux.opencl.internal.TestDevice.range;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.jna.Native;
import io.kernelflux.DeviceException;
import io.kernelflux.ElementType;
import io.kernelflux.internal.spi.Fence;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Stream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** User events stand in for work that takes as long as the test likes, or fails. */
class OpenClStreamTest {
  private static final int LENGTH = 16_384;

  private OpenClContext context;
  private cl_command_queue queue;
  private ByteBuffer pinned;
  private StagingPool pool;
  private cl_event work;

  @BeforeEach
  void open() {
    context = new OpenClContext(TestDevice.require());
    queue = context.newQueue();
    pinned = context.newPinnedMemory(queue, StagingPool.PINNED_BYTES);
    pool = new StagingPool(pinned);
    work = Calls.create("clCreateUserEvent", code -> CL.clCreateUserEvent(context.handle(), code));
  }

  @AfterEach
  void close() {
    if (context != null) {
      OpenClFence.release(work);
      context.close();
    }
  }

  @Test
  void hundredsOfTransfersQueueBehindUnfinishedWorkWithoutThreads() {
    Stream stream = new OpenClStream(queue, pool, null);
    Memory memory = OpenClMemory.create(context.handle(), ElementType.INT, LENGTH);
    int[][] sent = new int[300][];
    Arrays.setAll(sent, i -> new Random(i).ints(i % 2 == 0 ? LENGTH : i).toArray());
    int[][] received = new int[sent.length][];
    Arrays.setAll(received, i -> new int[sent[i].length]);
    List<Fence> fences = new ArrayList<>();
    Calls.check(
        "clEnqueueBarrierWithWaitList",
        () -> CL.clEnqueueBarrierWithWaitList(queue, 1, new cl_event[] {work}, null));
    int threadsBefore = Thread.activeCount();

    for (int i = 0; i < sent.length; i++) {
      stream.write(memory, 0, range(sent[i]));
      stream.read(memory, 0, range(received[i]));
      fences.add(stream.fence());
    }
    boolean reachedEarly = fences.get(0).poll();
    int newThreads = Thread.activeCount() - threadsBefore;
    end(CL.CL_COMPLETE);
    fences.get(fences.size() - 1).await();

    assertThat(reachedEarly).isFalse();
    assertThat(newThreads).isLessThan(10);
    assertThat(fences).allMatch(Fence::poll);
    assertThat(Arrays.deepEquals(received, sent)).isTrue();
    assertPoolIsEmpty();
    memory.free();
  }

  @Test
  void aFaultIsThrownDeliversNothingAndReleasesWhatTheFenceHeld() {
    int[] target = {7};
    Calls.check("clRetainEvent", () -> CL.clRetainEvent(work));
    Fence fence =
        new OpenClFence(
            work,
            new Commands(),
            List.of(new OpenClFence.Transfer(pool.take(4), range(target))),
            null);
    end(CL.CL_OUT_OF_RESOURCES);
    int references = Query.of(work).int32(CL.CL_EVENT_REFERENCE_COUNT);

    fence.await();

    assertThatThrownBy(fence::poll)
        .isInstanceOf(DeviceException.class)
        .hasMessageContaining("CL_OUT_OF_RESOURCES");
    assertThat(target).containsExactly(7);
    assertThat(Query.of(work).int32(CL.CL_EVENT_REFERENCE_COUNT)).isEqualTo(references - 1);
    assertPoolIsEmpty();
  }

  @Test
  void aCommandThatFailedBeforeAMarkerThatSucceededIsAFaultAndDeliversNothing() {
    int[] target = {7};
    Calls.check("clRetainEvent", () -> CL.clRetainEvent(work));
    Commands commands = new Commands();
    commands.add(work.getNativePointer());
    cl_event marker = new cl_event();
    Calls.check(
        "clEnqueueMarkerWithWaitList",
        () -> CL.clEnqueueMarkerWithWaitList(queue, 0, null, marker));
    Fence fence =
        new OpenClFence(
            marker, commands, List.of(new OpenClFence.Transfer(pool.take(4), range(target))), null);
    end(CL.CL_OUT_OF_RESOURCES);
    int references = Query.of(work).int32(CL.CL_EVENT_REFERENCE_COUNT);

    fence.await();

    assertThatThrownBy(fence::poll)
        .isInstanceOf(DeviceException.class)
        .hasMessageContaining("CL_OUT_OF_RESOURCES");
    assertThat(target).containsExactly(7);
    assertThat(Query.of(work).int32(CL.CL_EVENT_REFERENCE_COUNT)).isEqualTo(references - 1);
  }

  @Test
  void aGateHoldsCommandsBackAndOpensAlsoIfEnqueuingFails() {
    assumeTrue(TestDevice.require().isPoclCpu());
    Stream stream = new OpenClStream(queue, pool, null);
    List<Fence> fences = new ArrayList<>();
    Runnable enqueue =
        () -> {
          fences.add(stream.fence());
          assertThat(fences.get(0).poll()).isFalse();
          throw new DeviceException("refused");
        };

    assertThatThrownBy(() -> new Gate(context.handle()).holdBack(queue, enqueue))
        .hasMessage("refused");
    fences.get(0).await();

    assertThat(fences.get(0).poll()).isTrue();
  }

  private void end(int status) {
    Calls.check("clSetUserEventStatus", () -> CL.clSetUserEventStatus(work, status));
  }

  private void assertPoolIsEmpty() {
    ByteBuffer everything = pool.take(pinned.capacity()).bytes();
    assertThat(Native.getDirectBufferPointer(everything))
        .isEqualTo(Native.getDirectBufferPointer(pinned));
  }
}
