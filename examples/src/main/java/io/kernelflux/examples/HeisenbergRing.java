package io.kernelflux.examples;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.tensor.Assignment;
import io.kernelflux.tensor.DeviceTensor;
import io.kernelflux.tensor.ScalarType;
import io.kernelflux.tensor.Space;
import io.kernelflux.tensor.SymmetricTensor;
import io.kernelflux.tensor.Symmetry;
import io.kernelflux.tensor.TensorOp;
import io.kernelflux.tensor.TensorSpace;
import io.kernelflux.tensor.Tensors;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import reactor.core.publisher.Mono;

/**
 * Finds the ground-state energy of H = Σ S(i)·S(i+1) on a ring of spins 1/2, by power iteration.
 *
 * <p>The state is an SU(2)-symmetric tensor with a leg for each spin, so it has only the singlets:
 * 132 numbers for 12 spins, rather than 4,096. With P the exchange of two neighbours, S·S is P/2 -
 * 1/4. So A = N/4 - H = Σ (1 - P)/2 is a sum of permutes, and its largest eigenvalue gives H's
 * least.
 */
public final class HeisenbergRing {
  /** For 12 spins, from exact diagonalization. */
  static final double KNOWN_ENERGY = -5.387390917445;

  private static final int MAX_STEPS = 5000;
  private static final double TOLERANCE = 1e-12;

  /** For a state x of norm 1: the expectation of A, and the norm of A x. */
  private record Estimate(double eigenvalue, double norm) {
    boolean hasConverged() {
      return norm - eigenvalue < TOLERANCE;
    }
  }

  private final int spins;

  /** Takes an even number of spins. */
  public HeisenbergRing(int spins) {
    this.spins = spins;
  }

  public Mono<Double> groundStateEnergy(Device device) {
    Space spin = Space.of(Symmetry.SU2, Map.of("1/2", 1));
    TensorSpace singlets =
        TensorSpace.of(Symmetry.SU2, Collections.nCopies(spins, spin), List.of());
    Tensors tensors = Tensors.on(device);
    return tensors.using(
        SymmetricTensor.random(singlets, ScalarType.FLOAT64, 1),
        x -> x.apply(TensorOp.identity()).flatMap(ax -> iterate(tensors, x, ax)));
  }

  private Mono<Double> iterate(Tensors tensors, DeviceTensor x, DeviceTensor ax) {
    Mono<Estimate> estimate =
        tensors
            .run(productSteps(x, ax))
            .then(
                Mono.zip(x.inner(ax), ax.norm(), (inner, norm) -> new Estimate(inner.re(), norm)));
    Mono<Estimate> step =
        estimate.delayUntil(last -> x.assign(TensorOp.identity().withAlpha(1 / last.norm()), ax));
    return x.norm()
        .flatMap(norm -> x.scale(1 / norm))
        .thenMany(step.repeat(MAX_STEPS))
        .filter(Estimate::hasConverged)
        .next()
        .map(last -> spins / 4.0 - last.eigenvalue())
        .switchIfEmpty(
            Mono.error(() -> new ArithmeticException("The iteration did not converge.")));
  }

  /** Sets ax to A x. */
  private List<Assignment> productSteps(DeviceTensor x, DeviceTensor ax) {
    List<Assignment> steps = new ArrayList<>();
    steps.add(Assignment.of(ax, TensorOp.identity().withAlpha(spins / 2.0), x));
    for (int bond = 0; bond < spins; bond++) {
      List<Integer> legs = new ArrayList<>(IntStream.range(0, spins).boxed().toList());
      Collections.swap(legs, bond, (bond + 1) % spins);
      steps.add(
          Assignment.of(ax, TensorOp.permute(legs, List.of()).withAlpha(-0.5).withBeta(1), x));
    }
    return steps;
  }

  /** Solves the ring of 12, and fails unless it finds the known energy. */
  public static void main(String[] args) {
    Mono.usingWhen(
            Devices.open(args.length > 0 ? args[0] : "auto"),
            new HeisenbergRing(12)::groundStateEnergy,
            Device::close)
        .doOnNext(HeisenbergRing::check)
        .block();
  }

  private static void check(double energy) {
    System.out.printf("Found %.10f; the known energy is %.10f.%n", energy, KNOWN_ENERGY);
    if (!(Math.abs(energy - KNOWN_ENERGY) < 1e-9)) {
      throw new IllegalStateException("The two energies differ.");
    }
  }
}
