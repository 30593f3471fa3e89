package io.kernelflux.examples;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.qec.Decoder;
import io.kernelflux.qec.Tally;
import io.kernelflux.qec.TallyCollector;
import java.util.List;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;

class BicycleThresholdTest {
  /** A wrong schedule or logical operator would be refused, as not deterministic. */
  @Test
  void theSmallCodeKeepsTwelveQubitsOnlyBelowItsThreshold() {
    TallyCollector collector =
        TallyCollector.untilShots(40)
            .withSeed(1)
            .withDecoder(model -> Decoder.relay(model).withLegs(2));
    Mono<TallyCollector.Progress> end =
        Mono.usingWhen(
            Devices.open("jvm"),
            device ->
                new BicycleThreshold(6, 6, 2)
                    .experiments(device, List.of(0.0005, 0.03))
                    .collectList()
                    .flatMap(experiments -> collector.collect(device, experiments).last()),
            Device::close);

    List<Tally> tallies = requireNonNull(end.block()).tallies();

    assertThat(tallies.get(0).metadata()).contains("[[72, 12]]");
    assertThat(tallies.get(0).errors()).isZero();
    assertThat(tallies.get(1).errors()).isGreaterThan(30);
  }
}
