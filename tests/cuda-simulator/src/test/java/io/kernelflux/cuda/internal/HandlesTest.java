package io.kernelflux.cuda.internal;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.cuda.internal.Fixtures.all;
import static io.kernelflux.cuda.internal.Fixtures.finish;
import static io.kernelflux.cuda.internal.Fixtures.kernel;
import static jcuda.driver.CUresult.CUDA_SUCCESS;
import static jcuda.driver.JCudaDriver.cuMemsetD32Async;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Stream;
import java.util.List;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUstream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Lending handles and wrapping foreign ones. No kernel runs. */
@OnStubDriver
class StubDriverHandlesTest {
  private StubCuda stub;
  private Driver driver;
  private Stream stream;
  private Memory memory;
  private CUdeviceptr pointer;

  @BeforeEach
  void open() {
    stub = StubCuda.load();
    driver = Fixtures.openFirstDevice();
    stream = driver.streams().get(0);
    memory = driver.allocate(INT, 4);
    pointer = (CUdeviceptr) memory.handle();
    driver.write(memory, 0, all(10, 11, 12, 13));
  }

  @AfterEach
  void close() {
    memory.free();
    driver.close();
  }

  @Test
  void aFenceCoversWhatABorrowerEnqueued() {
    assertThat(cuMemsetD32Async(pointer, 7, 2, (CUstream) stream.handle())).isEqualTo(CUDA_SUCCESS);
    finish(stream);

    int[] found = new int[4];
    driver.read(memory, 0, all(found));
    assertThat(found).containsExactly(7, 7, 12, 13);
  }

  @Test
  void aWrappedPointerKeepsItsOffsetInCopiesAndLaunches() {
    Memory tail = driver.wrap(INT, 3, pointer.withByteOffset(4));
    Program program = driver.compile(kernel("step", 32, ""));
    stub.setSignature("p");
    int[] found = new int[2];

    stream.launch(program.bind(1, List.of(tail)), 0);
    stream.read(tail, 1, all(found));
    finish(stream);

    assertThat(stub.launchLog()).isEqualTo("step<<<1, 32>>> [11]\n");
    assertThat(found).containsExactly(12, 13);
    program.unload();
  }

  @Test
  void aHandleThatAKernelWouldFaultOnIsRefused() {
    assertRefused(1, new int[1], "must be a CUdeviceptr, not a int[]");
    assertRefused(1, new CUdeviceptr(), "but is 0x0.");
    assertRefused(1, pointer.withByteOffset(2), "a multiple of 4");
    assertRefused(4, pointer.withByteOffset(4), "ends 12 bytes after the pointer");
    assertRefused(Long.MAX_VALUE, pointer, "ends 16 bytes after the pointer");
  }

  @Test
  void aPointerWhoseExtentTheDriverDoesNotKnowIsTrusted() {
    CUdeviceptr unknown = new CUdeviceptr().withByteOffset(4096);

    assertThat(((CudaMemory) driver.wrap(INT, 1000, unknown)).address()).isEqualTo(4096);
  }

  private void assertRefused(long length, Object handle, String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> driver.wrap(INT, length, handle))
        .withMessageContaining(reason);
  }
}
