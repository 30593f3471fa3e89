package io.kernelflux.tensor;

import static io.kernelflux.tensor.Fixtures.HALF;
import static io.kernelflux.tensor.Fixtures.SPINS;
import static io.kernelflux.tensor.Fixtures.assertClose;
import static io.kernelflux.tensor.Fixtures.await;
import static io.kernelflux.tensor.Fixtures.square;
import static io.kernelflux.tensor.ScalarType.COMPLEX128;
import static io.kernelflux.tensor.ScalarType.FLOAT64;
import static io.kernelflux.tensor.Symmetry.SU2;
import static io.kernelflux.tensor.Symmetry.TRIVIAL;
import static io.kernelflux.tensor.Symmetry.U1;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

@PropertyDefaults(tries = 30, shrinking = ShrinkingMode.OFF)
class BuildingTest extends DeviceProperties {
  @Property(seed = "1")
  void aTensorIsRebuiltFromItsDenseArray(@ForAll long seed) {
    SymmetricTensor tensor = new Draw(seed, Draw.BOSONIC, Draw.FERMIONIC).tensor(4);

    assertClose(SymmetricTensor.fromDense(tensor.space(), tensor.toDense()), tensor);
  }

  @Property(seed = "2")
  void aTensorIsRebuiltFromItsBlocksAndFromItsSubblocks(@ForAll long seed) {
    SymmetricTensor tensor = new Draw(seed, Draw.BOSONIC, Draw.FERMIONIC, Draw.ANYONIC).tensor(4);

    assertClose(SymmetricTensor.fromBlocks(tensor.space(), tensor.blocks()), tensor);
    assertClose(SymmetricTensor.fromTrees(tensor.space(), tensor::get), tensor);
    assertThat(
            tensor.blocks().values().stream()
                .flatMapToDouble(block -> Arrays.stream(block.data()))
                .toArray())
        .isEqualTo(tensor.data());
  }

  @Example
  void whatDoesNotSuitTheSpacesIsRefused() {
    TensorSpace spin = square(HALF, 1);
    DenseArray z = DenseArray.of(List.of(2, 2), 1, 0, 0, 0);
    Map.<String, Runnable>of(
            "distance from the nearest symmetric one is 0.707",
                () -> SymmetricTensor.fromDense(spin, z),
            "shape [2, 2], but the spaces have [2, 2, 2, 2]",
                () -> SymmetricTensor.fromDense(square(HALF, 2), z),
            "0.707 of its norm",
                () ->
                    SymmetricTensor.fromDense(
                        spin, DenseArray.of(List.of(2, 2), 1e308, 1e308, 1e308, 1e308)),
            "is NaN",
                () ->
                    SymmetricTensor.fromDense(
                        spin, DenseArray.of(List.of(2, 2), 1, 0, 0, Double.NaN)),
            "no block \"1\", only [1/2]", () -> SymmetricTensor.fromBlocks(spin, Map.of("1", z)),
            "[1, 1], but its array has [2, 2]", () -> SymmetricTensor.fromTrees(spin, trees -> z),
            "more of sector \"0\"",
                () ->
                    SymmetricTensor.isometry(
                        TensorSpace.of(SU2, List.of(HALF), List.of(SPINS)), FLOAT64),
            "must lie on one side",
                () -> apply(TensorOp.fuse(0, 2), SymmetricTensor.zeros(spin, FLOAT64)),
            "fuse to {0: 1; 1: 1}",
                () ->
                    apply(
                        TensorOp.split(0, List.of(HALF, HALF)),
                        SymmetricTensor.zeros(spin, FLOAT64)),
            "lacks the symmetry U1", () -> SpinOperators.of(U1, 1).x())
        .forEach(
            (message, call) ->
                assertThatIllegalArgumentException()
                    .isThrownBy(call::run)
                    .withMessageContaining(message));
  }

  @Property(seed = "3")
  void anIsometryIsIsometric(@ForAll long seed) {
    Draw draw = new Draw(seed, Draw.BOSONIC, Draw.FERMIONIC, Draw.ANYONIC);
    List<Space> small = List.of(draw.space(3));
    SymmetricTensor w =
        SymmetricTensor.isometry(
            TensorSpace.of(draw.symmetry, List.of(draw.space(2), small.get(0)), small), COMPLEX128);

    assertClose(
        apply(TensorOp.compose(), apply(TensorOp.adjoint(), w), w),
        SymmetricTensor.identity(draw.symmetry, small, FLOAT64));
  }

  @Property(seed = "4")
  void aTensorProductComposesFactorByFactor(@ForAll long seed) {
    Draw draw = new Draw(seed, Draw.BOSONIC, Draw.FERMIONIC, Draw.ANYONIC);
    SymmetricTensor a =
        draw.tensor(Stream.generate(() -> draw.space(2)).limit(draw.random.nextInt(4)).toList());
    SymmetricTensor b =
        draw.tensor(Stream.generate(() -> draw.space(2)).limit(draw.random.nextInt(3)).toList());
    TensorOp beside = TensorOp.tensorProduct();
    SymmetricTensor product = apply(beside, a, b);

    assertClose(
        apply(
            TensorOp.compose(),
            apply(beside, a, identity(b.space().codomain(), draw)),
            apply(beside, identity(a.space().domain(), draw), b)),
        product);
    assertThat(await(tensors.norm(product)))
        .isCloseTo(await(tensors.norm(a)) * await(tensors.norm(b)), within(1e-10));
    assertClose(
        apply(beside, identity(a.space().codomain(), draw), identity(b.space().domain(), draw)),
        identity(
            Stream.concat(a.space().codomain().stream(), b.space().domain().stream()).toList(),
            draw));
  }

  @Property(seed = "5")
  void fusingIsComposingWithAnIsometryAndSplittingUndoesIt(@ForAll long seed) {
    Draw draw = new Draw(seed, Draw.BOSONIC, Draw.FERMIONIC, Draw.ANYONIC);
    List<Space> side = Stream.generate(() -> draw.space(2)).limit(3).toList();
    SymmetricTensor tensor =
        draw.tensor(TensorSpace.of(draw.symmetry, List.of(draw.space(2)), side));
    int first = draw.random.nextInt(3);
    List<Space> parts = side.subList(first, first + 1 + draw.random.nextInt(3 - first));
    SymmetricTensor fuser =
        SymmetricTensor.isometry(
            TensorSpace.of(draw.symmetry, parts, List.of(Space.fuse(parts))), FLOAT64);
    fuser = apply(TensorOp.tensorProduct(), identity(side.subList(0, first), draw), fuser);
    fuser =
        apply(
            TensorOp.tensorProduct(), fuser, identity(side.subList(first + parts.size(), 3), draw));

    SymmetricTensor fused = apply(TensorOp.fuse(1 + first, parts.size()), tensor);

    assertClose(fused, apply(TensorOp.compose(), tensor, fuser));
    assertClose(apply(TensorOp.split(1 + first, parts), fused), tensor);
    assertClose(
        apply(TensorOp.fuse(first, parts.size()), apply(TensorOp.adjoint(), tensor)),
        apply(TensorOp.adjoint(), fused));
  }

  @Example
  void theExchangeOfTwoSpinsDependsOnlyOnTheirTotal() {
    assertClose(SpinOperators.of(SU2, 0.5).exchange().data(), new double[] {-0.75, 0.25});
    assertClose(SpinOperators.of(SU2, 1).exchange().data(), new double[] {-2, -1, 1});
    assertClose(SpinOperators.of(U1, 1).z().data(), new double[] {0, 1, -1});
    assertClose(
        SpinOperators.of(TRIVIAL, 0.5).y().data(), new double[] {0, 0, 0, 0.5, 0, -0.5, 0, 0});
    SpinOperators spin = SpinOperators.of(TRIVIAL, 1.5);
    SymmetricTensor sum = SymmetricTensor.zeros(square(spin.space(), 2), COMPLEX128);
    for (SymmetricTensor each : List.of(spin.x(), spin.y(), spin.z())) {
      sum = await(tensors.applyTo(sum, TensorOp.tensorProduct().withBeta(1), each, each));
    }
    assertClose(sum, spin.exchange());
    assertClose(apply(TensorOp.adjoint(), spin.plus()), spin.minus());
  }

  /** The levels of a triangle are -1, -1 and 2. With the signs of bosons, they would not add up. */
  @Example
  void freeFermionsOnATriangleFillTheLevelsBelowZero() {
    Stream.of("fZ2", "fZ2 x U1")
        .map(Symmetry::parse)
        .map(FermionOperators::spinless)
        .forEach(site -> assertThat(lowestOnATriangle(site)).isCloseTo(-2, within(1e-9)));
    Stream.of("fZ2", "fZ2 x SU2", "fZ2 x U1", "fZ2 x U1 x U1", "fZ2 x U1 x SU2")
        .map(Symmetry::parse)
        .map(FermionOperators::spinful)
        .forEach(site -> assertThat(lowestOnATriangle(site)).isCloseTo(-4, within(1e-9)));
    FermionOperators site = FermionOperators.spinful(Symmetry.parse("fZ2 x U1 x SU2"));
    assertThat(site.number().blocks().get("1,1,1/2").data())
        .containsExactly(new double[] {1}, within(1e-15));
    assertThat(site.doubleOccupancy().blocks().get("0,2,0").data()).containsExactly(1);
  }

  private double lowestOnATriangle(FermionOperators site) {
    List<Space> sites = nCopies(3, site.space());
    TensorSpace states = TensorSpace.of(site.space().symmetry(), sites, List.of(Space.fuse(sites)));
    Function<DeviceTensor, Krylov> hamiltonian =
        hop ->
            Krylov.of(
                (x, y) ->
                    tensors.run(
                        List.of(
                            Assignment.of(
                                y, TensorOp.network("a b A B, A B c n -> a b c; n"), hop, x),
                            Assignment.of(
                                y,
                                TensorOp.network("b c B C, a B C n -> a b c; n").withBeta(1),
                                hop,
                                x),
                            Assignment.of(
                                y,
                                TensorOp.network("c a C A, A b C n -> a b c; n").withBeta(1),
                                hop,
                                x))));
    return await(
            tensors.using(
                site.hopping(),
                hop ->
                    tensors.using(
                        SymmetricTensor.random(states, FLOAT64, 1),
                        hamiltonian.apply(hop)::lowest)))
        .value();
  }

  private static SymmetricTensor identity(List<Space> spaces, Draw draw) {
    return SymmetricTensor.identity(draw.symmetry, spaces, FLOAT64);
  }

  private SymmetricTensor apply(TensorOp op, SymmetricTensor... operands) {
    return await(tensors.apply(op, operands));
  }
}
