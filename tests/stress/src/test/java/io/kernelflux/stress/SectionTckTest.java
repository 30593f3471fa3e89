package io.kernelflux.stress;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.stress.Await.result;

import java.util.List;
import java.util.stream.LongStream;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;

public class SectionTckTest extends DeviceVerification<Long> {
  /** The TCK leaves subscribers open, which on one buffer would wait for each other for ever. */
  @Override
  public Publisher<Long> createPublisher(long elements) {
    Flux<Long> body = Flux.fromStream(() -> LongStream.range(0, elements).boxed());
    return Flux.defer(() -> device.exclusivelyMany(List.of(result(device.allocate(INT, 1))), body));
  }

  @Override
  public Publisher<Long> createFailedPublisher() {
    return device.exclusivelyMany(List.of(closed), Flux.just(1L));
  }
}
