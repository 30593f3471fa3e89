package io.kernelflux.cuda.internal;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.cuda.internal.Fixtures.all;
import static io.kernelflux.cuda.internal.Fixtures.finish;
import static jcuda.driver.CUresult.CUDA_SUCCESS;
import static jcuda.driver.JCudaDriver.cuMemsetD32Async;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Stream;
import io.kernelflux.simulator.OnSimulator;
import io.kernelflux.simulator.Simulator;
import java.util.List;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lending handles and wrapping foreign ones. */
@OnSimulator
class HandlesTest {
  private final Simulator simulator = Simulator.get();
  private Driver driver;
  private Stream stream;
  private Memory memory;
  private CUdeviceptr pointer;

  @BeforeEach
  void open() {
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
    Program program = driver.compile(Fixtures.append());
    int[] found = new int[3];

    stream.launch(program.bind(1, List.of(tail, 5)), 0);
    stream.read(tail, 0, all(found));
    finish(stream);

    assertThat(found).containsExactly(1150, 12, 13);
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

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aWrappedPointerHoldsWhatItsOwnerHadEnqueued(boolean onDefaultStream) {
    CUstream owners = onDefaultStream ? null : (CUstream) driver.streams().get(1).handle();
    assertThat(cuMemsetD32Async(pointer, 7, 2, owners)).isEqualTo(CUDA_SUCCESS);
    int[] found = new int[4];

    stream.read(driver.wrap(INT, 4, pointer), 0, all(found));
    finish(stream);

    assertThat(found).containsExactly(7, 7, 12, 13);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPointerWhoseExtentTheDriverDoesNotKnowIsTrusted(boolean jcudaThrows) {
    JCudaDriver.setExceptionsEnabled(jcudaThrows);
    CUdeviceptr unknown = new CUdeviceptr().withByteOffset(4096);

    assertThat(((CudaMemory) driver.wrap(INT, 1000, unknown)).address()).isEqualTo(4096);
  }

  private void assertRefused(long length, Object handle, String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> driver.wrap(INT, length, handle))
        .withMessageContaining(reason);
  }
}
