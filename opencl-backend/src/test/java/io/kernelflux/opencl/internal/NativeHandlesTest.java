package io.kernelflux.opencl.internal;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.opencl.internal.TestDevice.code;
import static io.kernelflux.opencl.internal.TestDevice.range;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_mem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class NativeHandlesTest {
  @RegisterExtension final TestDevice device = new TestDevice();

  @Test
  void aFenceCoversWhatABorrowerEnqueued() {
    Memory source = device.upload(range(1, 2, 3));
    Memory target = device.upload(range(0, 0, 0));
    var queue = (cl_command_queue) device.stream().handle();

    int result =
        CL.clEnqueueCopyBuffer(
            queue, (cl_mem) source.handle(), (cl_mem) target.handle(), 4, 0, 8, 0, null, null);
    TestDevice.finish(device.stream());

    assertThat(result).isEqualTo(CL.CL_SUCCESS);
    assertThat(device.download(INT, target, 3)).containsExactly(2, 3, 0);
  }

  @Test
  void aKernelWritesThroughAWrappedBuffer() {
    Memory owner = device.upload(range(1, 2, 3));
    Program negate = device.compile(code(1, "KERNEL void test(INOUT(int) x) { x[GROUP] *= -1; }"));

    device.run(negate, 2, device.driver().wrap(INT, 2, owner.handle()));

    assertThat(device.download(INT, owner, 3)).containsExactly(-1, -2, 3);
  }

  @Test
  void aHandleOfAnotherKindOrTooSmallIsRefused() {
    Object twelveBytes = device.allocate(INT, 3).handle();

    assertThatIllegalArgumentException()
        .isThrownBy(() -> device.driver().wrap(INT, 1, new int[1]))
        .withMessageContaining("must be a cl_mem");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> device.driver().wrap(LONG, 2, twelveBytes))
        .withMessageContaining("12 bytes cannot hold 2 longs");
  }
}
