package io.kernelflux.stress;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.stress.Await.result;
import static io.kernelflux.stress.Kernels.add;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;

class AdmissionOrderTest extends OnTestDevice {
  @Test
  void jobsThatWaitedForOneCompilationGetMemoryInTheirOrder() {
    List<Integer> started = new CopyOnWriteArrayList<>();
    Flux<Void> jobs =
        Flux.range(0, 20)
            .flatMap(
                i ->
                    device.execute(
                        job -> {
                          job.launch(add(job.scratch(INT, MOST / Integer.BYTES), 0));
                          job.borrow(List.of(), List.of(), access -> started.add(i));
                        }));

    // Subscribed in one task of the device thread, so all arrive before the kernel is loaded.
    result(jobs.subscribeOn(device.scheduler()).then());

    assertThat(started).hasSize(20).isSorted();
    assertThat(device.memory().peak()).isLessThanOrEqualTo(CAPACITY);
  }
}
