package io.kernelflux.internal.choice;

import io.kernelflux.DeviceInfo;
import io.kernelflux.internal.check.Verdicts;
import io.kernelflux.internal.device.Discovery.Found;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import reactor.util.Loggers;

/** Keeps {@code auto} from a GPU that has not passed its check, and says so. */
record Gate(Predicate<Found> hasPassed, Consumer<String> warn) {
  static Gate configured() {
    return new Gate(
        gpu -> Verdicts.configured().hasPassed(gpu),
        warning -> Loggers.getLogger(DeviceChoice.class).warn(warning));
  }

  boolean admits(Found device) {
    return device.info().type() != DeviceInfo.Type.GPU || hasPassed.test(device);
  }

  void passOver(Stream<Found> gpus) {
    gpus.map(Found::info)
        .forEach(
            gpu ->
                warn.accept(
                    "Passing over %1$s, %2$s: it has not passed its check with this driver and library. Run \"kernelflux devices --check %1$s\", or Devices.check."
                        .formatted(gpu.id(), gpu.name())));
  }
}
