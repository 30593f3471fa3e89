import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.stabilizer.DeviceTableau;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.TableauFiles;
import java.nio.file.Path;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Prints [[n, k]] for each stabilizer code, or why its rows are no code. */
class CodeParameters {
  public static void main(String[] files) {
    Flux.usingWhen(
            Devices.open("auto"),
            device -> Flux.just(files).flatMapSequential(file -> describe(device, Path.of(file))),
            Device::close)
        .doOnNext(System.out::println)
        .blockLast();
  }

  static Mono<String> describe(Device device, Path file) {
    return TableauFiles.read(file)
        .flatMap(code -> Stabilizers.on(device).using(code, CodeParameters::parameters))
        .map(parameters -> file.getFileName() + ": " + parameters);
  }

  static Mono<String> parameters(DeviceTableau code) {
    return code.check()
        .map(
            validity ->
                validity.isValid()
                    ? "[[" + code.qubits() + ", " + (code.qubits() - validity.rank()) + "]]"
                    : validity.describe());
  }
}
