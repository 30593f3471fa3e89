package io.kernelflux.internal.reduce;

import static io.kernelflux.ElementType.INT;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.DeviceInfo;
import io.kernelflux.Devices;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Mono;

/** Runs a GPU's strides on the JVM device, which also checks every subscript. */
class ReducerTest {

  @ParameterizedTest
  @ValueSource(ints = {1, 127, 128, 129, 1025, 1152, 131_073})
  void stridesVisitEveryElementOnce(int length) {
    int[] values = new Random(length).ints(length, 1, 1 << 20).toArray();

    Mono<Number> squares =
        Mono.usingWhen(
            Devices.open("jvm"),
            device ->
                device.submit(
                    job -> {
                      var x = job.upload(INT, values);
                      return new Reducer(job, DeviceInfo.Type.GPU).dot(x, x);
                    }),
            Device::close);

    assertThat(squares.block()).isEqualTo(Arrays.stream(values).mapToLong(v -> (long) v * v).sum());
  }
}
