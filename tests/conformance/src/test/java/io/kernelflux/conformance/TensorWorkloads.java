package io.kernelflux.conformance;

import static io.kernelflux.tensor.ScalarType.COMPLEX64;
import static io.kernelflux.tensor.ScalarType.FLOAT64;

import io.kernelflux.Device;
import io.kernelflux.tensor.DeviceTensor;
import io.kernelflux.tensor.ScalarType;
import io.kernelflux.tensor.Space;
import io.kernelflux.tensor.SymmetricTensor;
import io.kernelflux.tensor.Symmetry;
import io.kernelflux.tensor.TensorOp;
import io.kernelflux.tensor.TensorSpace;
import io.kernelflux.tensor.Tensors;
import java.util.List;
import java.util.Map;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Launches each of its pipeline's kernels on a tiny input, to be checked for races. */
final class TensorWorkloads {
  private TensorWorkloads() {}

  /** The two types between them have both precisions, and both kinds of number. */
  static Mono<Void> all(Device device) {
    Tensors tensors = Tensors.on(device);
    return Flux.just(FLOAT64, COMPLEX64)
        .concatMap(type -> tensors.using(spins(type), TensorWorkloads::everyKernel))
        .then(traceTooLongToStage(tensors));
  }

  private static Mono<Void> everyKernel(DeviceTensor x) {
    return Flux.<Object>concat(
            x.apply(TensorOp.permute(List.of(2, 0), List.of(3, 1))),
            x.apply(TensorOp.adjoint()),
            x.apply(TensorOp.compose(), x).flatMap(square -> x.add(2, square)),
            x.scale(2),
            x.inner(x),
            x.norm())
        .then();
  }

  private static Mono<Void> traceTooLongToStage(Tensors tensors) {
    List<Space> side = List.of(Space.of(Symmetry.TRIVIAL, Map.of("0", 70)));
    TensorOp trace = TensorOp.trace(List.of(0), List.of(1), List.of(), List.of());
    return tensors.apply(trace, SymmetricTensor.identity(Symmetry.TRIVIAL, side, FLOAT64)).then();
  }

  private static SymmetricTensor spins(ScalarType type) {
    Space spin = Space.of(Symmetry.SU2, Map.of("1/2", 3));
    List<Space> side = List.of(spin, spin);
    return SymmetricTensor.random(TensorSpace.of(Symmetry.SU2, side, side), type, 1);
  }
}
