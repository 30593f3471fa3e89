import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.tensor.SymmetricTensor;
import io.kernelflux.tensor.TensorFiles;
import io.kernelflux.tensor.TensorOp;
import io.kernelflux.tensor.Tensors;
import java.nio.file.Path;
import reactor.core.publisher.Flux;

/** Moves a tensor's legs between domain and codomain in every way, which keeps its norm. */
class Repartition {
  public static void main(String[] args) {
    SymmetricTensor tensor = TensorFiles.read(Path.of(args[0])).block();
    Flux.usingWhen(Devices.open("auto"), device -> norms(device, tensor), Device::close)
        .doOnNext(System.out::println)
        .blockLast();
  }

  static Flux<String> norms(Device device, SymmetricTensor tensor) {
    return Tensors.on(device)
        .usingMany(
            tensor,
            resident ->
                Flux.range(0, tensor.space().rank() + 1)
                    .concatMap(
                        legs ->
                            resident
                                .apply(TensorOp.repartition(legs))
                                .flatMap(moved -> moved.norm())
                                .map(
                                    norm ->
                                        "%d legs in the codomain: norm %.6f"
                                            .formatted(legs, norm))));
  }
}
