package io.kernelflux.conformance;

import static io.kernelflux.conformance.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.LoopStrategy;
import io.kernelflux.reference.RandomCircuit;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.stabilizer.Form;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import reactor.core.publisher.Mono;

/**
 * States of several tiles and many groups. The JVM device, with its other code, gives the answers.
 */
interface LargeStateTests extends OnDevice {
  default int largestQubits() {
    return 2000;
  }

  @UnderEachStrategy
  default void aDenseStateOfAThousandQubitsGivesTheJvmDevicesBits(LoopStrategy strategy) {
    Tableau state = Tableau.random(1000, 1);
    CanonicalOptions options = CanonicalOptions.defaults();

    assertThat(await(Reference.onDevice(device(), state, options.withStrategy(strategy))))
        .isEqualTo(onJvm(jvm -> Reference.onDevice(jvm, state, options)));
  }

  @ParameterizedTest
  @EnumSource
  default void eachFormOfALargeStateIsTheJvmDevices(Form form) {
    Tableau state = Tableau.random(largestQubits(), 2);
    CanonicalOptions options = CanonicalOptions.defaults().withForm(form);

    assertSameAsOnJvm(on -> Reference.onDevice(on, state, options));
  }

  @Test
  default void aCircuitOnManyQubitsGivesTheJvmDevicesOutcomesAndRows() {
    Circuit circuit = Circuit.parse(new RandomCircuit(largestQubits(), 8000, 0.03, 1).text());

    assertSameAsOnJvm(on -> Stabilizers.on(on).run(circuit, 3));
  }

  @Test
  default void aLastLayerOfMoreMeasurementsThanAnIterationTakesIsFinished() {
    String all = IntStream.range(0, 1030).mapToObj(q -> " " + q).collect(Collectors.joining());
    Circuit circuit = Circuit.parse("H 3 1023 1024 1029\nCX 3 700 1023 1025\nX 1026\nM" + all);

    assertSameAsOnJvm(on -> Stabilizers.on(on).run(circuit, -7));
  }

  private <T> void assertSameAsOnJvm(Function<Device, Mono<T>> work) {
    assertThat(await(work.apply(device()))).isEqualTo(onJvm(work));
  }

  private static <T> T onJvm(Function<Device, Mono<T>> work) {
    return await(Mono.usingWhen(Devices.open("jvm"), work, Device::close));
  }
}
