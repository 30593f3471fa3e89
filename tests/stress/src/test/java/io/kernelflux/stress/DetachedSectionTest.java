package io.kernelflux.stress;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.stress.Await.result;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Leases;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

class DetachedSectionTest extends OnTestDevice {
  @Test
  void aSectionThatOutlivesTheOneAroundItReleasesWhatItAllocates() {
    Sinks.Empty<Void> outerEnded = Sinks.empty();
    Mono<DeviceBuffer<int[]>> inner =
        device.exclusively(List.of(), outerEnded.asMono().then(device.allocate(INT, 1)));
    CompletableFuture<DeviceBuffer<int[]>> detached =
        result(
            device.exclusively(
                List.of(x),
                Mono.deferContextual(
                    context -> Mono.just(inner.contextWrite(context).toFuture()))));

    outerEnded.tryEmitEmpty().orThrow();

    DeviceBuffer<int[]> born = result(detached);
    assertThat(result(born.read().contextWrite(Leases.failFast()))).containsExactly(0);
    result(born.close());
  }
}
