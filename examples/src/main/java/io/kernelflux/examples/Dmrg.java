package io.kernelflux.examples;

import static io.kernelflux.tensor.ScalarType.FLOAT64;
import static io.kernelflux.tensor.TensorOp.network;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.tensor.Assignment;
import io.kernelflux.tensor.BlockMatrix.Svd;
import io.kernelflux.tensor.DeviceTensor;
import io.kernelflux.tensor.FusionRules.Braiding;
import io.kernelflux.tensor.Krylov;
import io.kernelflux.tensor.Space;
import io.kernelflux.tensor.SpinOperators;
import io.kernelflux.tensor.SymmetricTensor;
import io.kernelflux.tensor.Symmetry;
import io.kernelflux.tensor.TensorOp;
import io.kernelflux.tensor.TensorSpace;
import io.kernelflux.tensor.Tensors;
import io.kernelflux.tensor.Truncation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Two-site DMRG: the ground state of an open chain of spins, H = Σ h(i, i + 1), with any symmetry
 * that h has. The number of sites is even, and the state's total charge is 0.
 *
 * <p>The state is a tensor θ for two sites, with a stack of isometries on either side. A step
 * lowers θ's energy and splits it with a truncated SVD. One factor goes onto a stack, and the other
 * joins the top of the opposite one.
 */
public final class Dmrg {
  /**
   * A sweep there and back.
   *
   * @param gain how far the energy fell from its first step to its last
   * @param error the largest norm that a step dropped
   */
  public record Sweep(double energy, double gain, double error, double bondDimension) {
    private Sweep then(Sweep step) {
      double largestBond = Math.max(bondDimension, step.bondDimension);
      return new Sweep(
          step.energy, gain + energy - step.energy, Math.max(error, step.error), largestBond);
    }
  }

  /** An isometry, and the terms of H from that end of the chain up to θ's nearer site. */
  private record Block(DeviceTensor isometry, DeviceTensor terms) {}

  // θ is [a s; t c]: a and c are bonds, and s and t are sites. Capitals are their other copies.
  private static final TensorOp MIDDLE = network("s t; S T, a S; T c -> a s; t c");
  private static final TensorOp TO_THE_RIGHT = network("a; m, m; s b, b; t c -> a s; t c");
  private static final TensorOp TO_THE_LEFT = network("m; c, b t; m, a s; b -> a s; t c");
  private static final TensorOp LEFT_BOND = network("conj(a s; b), s t; S T, a S; B -> b t; B T");
  private static final TensorOp RIGHT_BOND = network("conj(b; t c), s t; S T, B; T c -> S B; s b");
  private static final TensorOp LEFT = network("conj(x y; b), x y; X Y, X Y; B, t; T -> b t; B T");
  private static final TensorOp RIGHT = network("conj(b; x y), X Y; x y, B; X Y, s; S -> S B; s b");

  private final Tensors tensors;
  private final DeviceTensor h;
  private final DeviceTensor identity;
  private final Deque<Block> left = new ArrayDeque<>();
  private final Deque<Block> right = new ArrayDeque<>();
  private DeviceTensor theta;

  private Dmrg(Tensors tensors, List<DeviceTensor> start) {
    this.tensors = tensors;
    h = start.get(0);
    identity = start.get(1);
    theta = start.get(2);
    left.push(new Block(identity, start.get(3)));
    right.push(new Block(identity, start.get(4)));
  }

  /** A sweep for each truncation, until the subscriber has had enough. */
  public static Flux<Sweep> sweeps(
      Device device, SymmetricTensor h, int sites, Flux<Truncation> schedule) {
    if (sites < 4 || sites % 2 != 0) {
      throw new IllegalArgumentException("The sites must be 4, 6, 8 or so on, not " + sites + ".");
    }
    if (h.space().symmetry().factors().stream().anyMatch(f -> f.braiding() != Braiding.BOSONIC)) {
      throw new IllegalArgumentException("This is for spins, not " + h.space().symmetry() + ".");
    }
    return Tensors.on(device)
        .usingMany(
            tensors ->
                ofPairs(tensors, h, sites / 2)
                    .flatMapMany(dmrg -> schedule.concatMap(dmrg::sweep)));
  }

  /** Starts from pairs of neighbours that have no charge. The last pair is θ. */
  private static Mono<Dmrg> ofPairs(Tensors tensors, SymmetricTensor h, int pairs) {
    Symmetry symmetry = h.space().symmetry();
    Space site = h.space().codomain().get(0);
    Space unit = Space.unit(symmetry);
    List<Space> leftEnd = List.of(unit, site);
    List<Space> rightEnd = List.of(site.dual(), unit);
    Flux<SymmetricTensor> start =
        Flux.just(
            h,
            SymmetricTensor.identity(symmetry, List.of(site), FLOAT64),
            SymmetricTensor.random(TensorSpace.of(symmetry, leftEnd, rightEnd), h.scalarType(), 1),
            SymmetricTensor.zeros(TensorSpace.of(symmetry, leftEnd, leftEnd), FLOAT64),
            SymmetricTensor.zeros(TensorSpace.of(symmetry, rightEnd, rightEnd), FLOAT64));
    Flux<DeviceTensor> isometries =
        Flux.just(
                TensorSpace.of(symmetry, leftEnd, List.of(site)),
                TensorSpace.of(symmetry, List.of(site, site), List.of(unit)))
            .concatMap(space -> tensors.upload(SymmetricTensor.isometry(space, h.scalarType())))
            .repeat(pairs - 2);
    return start
        .concatMap(tensors::upload)
        .collectList()
        .map(all -> new Dmrg(tensors, all))
        .delayUntil(dmrg -> isometries.concatMap(u -> dmrg.push(u, true)));
  }

  private Mono<Sweep> sweep(Truncation truncation) {
    Flux<Sweep> there = Mono.defer(() -> step(truncation, true)).repeat(() -> left.size() > 1);
    Flux<Sweep> back = Mono.defer(() -> step(truncation, false)).repeat(() -> right.size() > 1);
    return there.concatWith(back).reduce(Sweep::then);
  }

  /** Takes only a few of Lanczos's steps, since the next sweep will change the basis anyway. */
  private Mono<Sweep> step(Truncation truncation, boolean leftwards) {
    return Krylov.of(this::applyH)
        .withLimit(6)
        .improve(theta)
        .zipWhen(
            lowest -> theta.asMatrix().svd(truncation).delayUntil(svd -> move(svd, leftwards)),
            (lowest, svd) ->
                new Sweep(
                    lowest.value(), 0, svd.error(), svd.s().space().domain().get(0).dimension()));
  }

  private Mono<Void> applyH(DeviceTensor x, DeviceTensor y) {
    return tensors.run(
        List.of(
            Assignment.of(y, MIDDLE, h, x),
            Assignment.of(y, TensorOp.compose().withBeta(1), left.element().terms(), x),
            Assignment.of(y, TensorOp.compose().withBeta(1), x, right.element().terms())));
  }

  private Mono<Void> move(Svd<DeviceTensor> svd, boolean leftwards) {
    Block next = (leftwards ? left : right).pop();
    DeviceTensor ahead = leftwards ? svd.u() : svd.vh();
    Flux<DeviceTensor> used = Flux.just(theta, svd.s(), ahead, next.isometry(), next.terms());
    return svd.s()
        .apply(leftwards ? TO_THE_LEFT : TO_THE_RIGHT, ahead, next.isometry())
        .doOnNext(moved -> theta = moved)
        .thenMany(used.flatMap(DeviceTensor::close))
        .then(push(leftwards ? svd.vh() : svd.u(), !leftwards));
  }

  private Mono<Void> push(DeviceTensor w, boolean onLeft) {
    Deque<Block> side = onLeft ? left : right;
    TensorOp earlierTerms = (onLeft ? LEFT : RIGHT).withBeta(1);
    return w.apply(onLeft ? LEFT_BOND : RIGHT_BOND, h, w)
        .delayUntil(sum -> sum.assign(earlierTerms, w, side.element().terms(), w, identity))
        .doOnNext(sum -> side.push(new Block(w, sum)))
        .then();
  }

  private static Flux<Sweep> heisenbergChain(Device device) {
    SymmetricTensor h = SpinOperators.of(Symmetry.SU2, 0.5).exchange();
    Flux<Truncation> schedule =
        Flux.range(1, 10).map(n -> Truncation.keeping(32 * n).withTolerance(1e-7));
    return sweeps(device, h, 20, schedule).takeUntil(sweep -> sweep.gain() < 1e-10);
  }

  /** Prints the sweeps for 20 spins 1/2, whose exact energy is -8.682473334399. */
  public static void main(String[] args) {
    Mono<Device> device = Devices.open(args.length > 0 ? args[0] : "auto");
    Flux.usingWhen(device, Dmrg::heisenbergChain, Device::close)
        .doOnNext(System.out::println)
        .blockLast();
  }
}
