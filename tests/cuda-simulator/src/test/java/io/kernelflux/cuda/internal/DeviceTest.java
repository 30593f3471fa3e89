package io.kernelflux.cuda.internal;

import static io.kernelflux.ElementType.INT;
import static jcuda.driver.CUresult.CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceException;
import io.kernelflux.Devices;
import io.kernelflux.Kernel;
import io.kernelflux.simulator.OnSimulator;
import io.kernelflux.simulator.Simulator;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

/**
 * The public API over the back end. The simulator checks every thread's context, and every handle.
 */
@OnSimulator
class DeviceTest {
  private final Simulator simulator = Simulator.get();

  @Test
  void threeThreadsOpenUploadAndLaunchAndTheDeviceClosesBeforeItsBuffer() {
    Kernel kernel =
        Kernel.of("KERNEL void step(int n, IN(int) x, OUT(int) y) { y[INDEX] = n * x[INDEX]; }");

    Device device = onNewThread(Devices.open("cuda"));
    DeviceBuffer<int[]> x = onNewThread(device.upload(INT, new int[] {7, 8}));
    DeviceBuffer<int[]> y = onNewThread(device.allocate(INT, 2));
    Mono<Void> launch = device.launch(kernel.over(2).with(5, x, y));
    onNewThread(launch);
    assertThat(onNewThread(y.read())).containsExactly(35, 40);

    simulator.failCalls(0, 1, CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES);
    StepVerifier.create(launch)
        .verifyErrorSatisfies(
            error ->
                assertThat(error)
                    .isInstanceOf(DeviceException.class)
                    .hasMessageContainingAll("cuLaunchKernel", "LAUNCH_OUT_OF_RESOURCES (701)"));
    assertThat(onNewThread(x.read())).containsExactly(7, 8);

    onNewThread(device.close());
    assertThat(simulator.liveHandles()).isZero();
    StepVerifier.create(x.read()).verifyError(IllegalStateException.class);
    StepVerifier.create(x.close().then(device.close())).verifyComplete();
  }

  private static <T> T onNewThread(Mono<T> operation) {
    return CompletableFuture.supplyAsync(operation::block, task -> new Thread(task).start()).join();
  }
}
