package io.kernelflux.opencl.internal;

import static io.kernelflux.opencl.internal.TestDevice.range;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kernelflux.DeviceException;
import io.kernelflux.ElementType;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.junit.jupiter.api.Test;

class BulkTransfersTest {
  /** A user event stands in for the copy, since no driver here can be made to fail one. */
  @Test
  void aCopyThatFailsInItsEventIsAnErrorThoughTheQueueFinishes() {
    OpenClContext context = new OpenClContext(TestDevice.require());
    cl_command_queue queue = context.newQueue();
    BulkTransfers transfers =
        new BulkTransfers(queue, context.newPinnedMemory(queue, BulkTransfers.PINNED_BYTES));
    OpenClMemory memory = OpenClMemory.create(context.handle(), ElementType.INT, 2);
    cl_event copy =
        Calls.create("clCreateUserEvent", code -> CL.clCreateUserEvent(context.handle(), code));
    Calls.check(
        "clSetUserEventStatus", () -> CL.clSetUserEventStatus(copy, CL.CL_OUT_OF_RESOURCES));
    int[] target = {1, 2};
    transfers.write(memory, 0, range(7, 8));

    assertThatThrownBy(
            () -> transfers.read(range(target), (skipped, staging) -> copy.getNativePointer()))
        .isInstanceOf(DeviceException.class)
        .hasMessageContainingAll("A copy", "CL_OUT_OF_RESOURCES");

    assertThat(target).as("with the staging bytes of the write").containsExactly(1, 2);
    transfers.read(memory, 0, range(target));
    assertThat(target).containsExactly(7, 8);
    memory.free();
    context.close();
  }
}
