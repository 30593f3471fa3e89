package io.kernelflux.tensor;

import static io.kernelflux.tensor.Fixtures.assertClose;
import static io.kernelflux.tensor.Fixtures.await;
import static io.kernelflux.tensor.Fixtures.space;
import static io.kernelflux.tensor.Fixtures.square;
import static io.kernelflux.tensor.Symmetry.TRIVIAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.tensor.BlockMatrix.Eigh;
import io.kernelflux.tensor.BlockMatrix.Lq;
import io.kernelflux.tensor.BlockMatrix.Polar;
import io.kernelflux.tensor.BlockMatrix.Qr;
import io.kernelflux.tensor.BlockMatrix.Svd;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

/** Every factorization, over all kinds of symmetry and all scalar types. */
@PropertyDefaults(tries = 40, shrinking = ShrinkingMode.OFF)
class FactorizationPropertiesTest extends DeviceProperties {
  @Property(seed = "1")
  void anSvdMultipliesBack(@ForAll long seed) {
    SymmetricTensor t = anyTensor(draw(seed));

    Svd<SymmetricTensor> svd = await(tensors.asMatrix(t).svd());

    assertNear(compose(svd.u(), svd.s(), svd.vh()), t);
    assertIsometry(svd.u());
    assertIsometry(adjoint(svd.vh()));
    assertThat(svd.error()).isZero();
    assertThat(svd.u().scalarType()).isEqualTo(t.scalarType());
  }

  @Property(seed = "2")
  void aTruncationKeepsTheLargestMultipletsAndReportsWhatItDropped(@ForAll long seed) {
    Draw draw = draw(seed);
    SymmetricTensor t = anyTensor(draw);
    List<Multiplet> all = multiplets(await(tensors.asMatrix(t).svd()).s());
    int room = draw.random.nextInt(2 + (int) dimension(all));
    double tolerance = draw.random.nextDouble() * norm(t) / 2;

    Svd<SymmetricTensor> svd =
        await(tensors.asMatrix(t).svd(Truncation.keeping(room).withTolerance(tolerance)));

    List<Multiplet> kept = multiplets(svd.s());
    int count = kept.size();
    assertThat(kept).isEqualTo(all.subList(0, count));
    assertThat(dimension(kept)).isLessThan(room + 1e-9);
    assertThat(distance(compose(svd.u(), svd.s(), svd.vh()), t))
        .isCloseTo(svd.error(), within(slack(t)));
    if (count < all.size() && dimension(all.subList(0, count + 1)) <= room) {
      assertThat(svd.error()).as("dropped although there is room").isLessThanOrEqualTo(tolerance);
    }
    if (count > 0) {
      Multiplet last = kept.get(count - 1);
      assertThat(Math.hypot(svd.error(), Math.sqrt(last.dimension) * last.value))
          .isGreaterThan(tolerance);
    }
  }

  @Property(seed = "3")
  void theValuesAreThoseOfTheDenseArray(@ForAll long seed) {
    Draw draw = new Draw(seed, Draw.BOSONIC, Draw.FERMIONIC);
    SymmetricTensor t =
        draw.tensor(TensorSpace.of(draw.symmetry, side(draw, 1, 1), side(draw, 1, 1)));
    SymmetricTensor hermitian = hermitian(draw.tensor(square(draw.space(3), 1)));

    double[] singular = repeated(await(tensors.asMatrix(t).svd()).s());
    double[] eigen = repeated(await(tensors.asMatrix(hermitian).eigh()).d());

    double[] dense = repeated(await(tensors.asMatrix(withoutSymmetry(t)).svd()).s());
    assertClose(Arrays.copyOf(singular, dense.length), dense);
    assertClose(eigen, repeated(await(tensors.asMatrix(withoutSymmetry(hermitian)).eigh()).d()));
  }

  @Property(seed = "4")
  void qrAndLqMultiplyBack(@ForAll long seed) {
    SymmetricTensor t = anyTensor(draw(seed));

    Qr<SymmetricTensor> qr = await(tensors.asMatrix(t).qr());
    Lq<SymmetricTensor> lq = await(tensors.asMatrix(t).lq());

    assertNear(compose(qr.q(), qr.r()), t);
    assertIsometry(qr.q());
    assertNear(compose(lq.l(), lq.q()), t);
    assertIsometry(adjoint(lq.q()));
    assertNear(await(tensors.asMatrix(qr.q()).qr()).q(), qr.q());
  }

  @Property(seed = "5")
  void eigenvectorsMultiplyBackButForWhatWasDropped(@ForAll long seed) {
    Draw draw = draw(seed);
    SymmetricTensor t = hermitian(endomorphism(draw));
    Truncation truncation = draw.random.nextBoolean() ? Truncation.none() : Truncation.keeping(5);

    Eigh<SymmetricTensor> eigh = await(tensors.asMatrix(t).eigh(truncation));

    assertIsometry(eigh.v());
    assertNear(compose(t, eigh.v()), compose(eigh.v(), eigh.d()));
    assertThat(distance(compose(eigh.v(), eigh.d(), adjoint(eigh.v())), t))
        .isCloseTo(eigh.error(), within(slack(t)));
  }

  @Property(seed = "6")
  void thePositiveFactorOfAPolarIsTheRootOfTheGramMatrix(@ForAll long seed) {
    Draw draw = draw(seed);
    Space narrow = draw.space(3);
    SymmetricTensor t =
        typed(draw, TensorSpace.of(draw.symmetry, List.of(narrow, draw.space(3)), List.of(narrow)));

    Polar<SymmetricTensor> polar = await(tensors.asMatrix(t).polar());

    assertNear(compose(polar.w(), polar.p()), t);
    assertIsometry(polar.w());
    assertNear(await(tensors.asMatrix(compose(adjoint(t), t)).sqrt()), polar.p());
  }

  @Property(seed = "7")
  void theNullSpacesCompleteTheRange(@ForAll long seed) {
    SymmetricTensor full = anyTensor(draw(seed));
    Svd<SymmetricTensor> low = await(tensors.asMatrix(full).svd(Truncation.keeping(4)));
    SymmetricTensor t = compose(low.u(), low.vh());

    SymmetricTensor left = await(tensors.asMatrix(t).leftNull());
    SymmetricTensor right = await(tensors.asMatrix(t).rightNull());

    assertIsometry(left);
    assertIsometry(adjoint(right));
    assertIdentity(sum(compose(left, adjoint(left)), 1, compose(t, adjoint(t))));
    assertIdentity(sum(compose(adjoint(right), right), 1, compose(adjoint(t), t)));
  }

  @Property(seed = "8")
  void anInverseAndASolveUndoTheTensor(@ForAll long seed) {
    Draw draw = draw(seed);
    SymmetricTensor t = await(tensors.asMatrix(endomorphism(draw)).exp(0.2));
    TensorSpace space = TensorSpace.of(draw.symmetry, t.space().codomain(), side(draw, 2, 2));
    SymmetricTensor b = SymmetricTensor.random(space, t.scalarType().toComplex(), seed);

    assertIdentity(compose(await(tensors.asMatrix(t).inverse()), t));
    assertNear(compose(t, await(tensors.asMatrix(t).solve(b))), b);
  }

  @Property(seed = "9")
  void anExponentialIsItsSeriesAndItsRootHalvesTheFactor(@ForAll long seed) {
    SymmetricTensor t = endomorphism(draw(seed));
    double factor = 2 / Math.max(1, norm(t));

    SymmetricTensor exp = await(tensors.asMatrix(t).exp(factor));

    SymmetricTensor series = identityLike(t);
    for (int k = 22; k > 0; k--) {
      series = sum(identityLike(t), factor / k, compose(t, series));
    }
    assertNear(exp, series);
    assertNear(await(tensors.asMatrix(exp).sqrt()), await(tensors.asMatrix(t).exp(factor / 2)));
  }

  @Property(seed = "10", tries = 20)
  void aLongEvolutionIsUnitary(@ForAll long seed) {
    SymmetricTensor hamiltonian = hermitian(endomorphism(draw(seed)));

    assertIsometry(await(tensors.asMatrix(hamiltonian).exp(new Complex(0, -20))));
  }

  /** A value, and how often the dense array has it. */
  private record Multiplet(double value, double dimension) {}

  /** Those of a diagonal tensor, falling. */
  private static List<Multiplet> multiplets(SymmetricTensor diagonal) {
    List<Multiplet> all = new ArrayList<>();
    Symmetry symmetry = diagonal.space().symmetry();
    for (Subblock block : diagonal.space().subblocks()) {
      double dimension = symmetry.product.dimension(symmetry.product.sector(block.coupled()));
      int size = block.shape().get(0);
      for (int i = 0; i < size; i++) {
        all.add(new Multiplet(diagonal.get(block.offset() + i * (size + 1)).re(), dimension));
      }
    }
    all.sort((a, b) -> Double.compare(b.value, a.value));
    return all;
  }

  private static double dimension(List<Multiplet> multiplets) {
    return multiplets.stream().mapToDouble(Multiplet::dimension).sum();
  }

  private static double[] repeated(SymmetricTensor diagonal) {
    return multiplets(diagonal).stream()
        .flatMapToDouble(
            each -> DoubleStream.generate(each::value).limit(Math.round(each.dimension)))
        .toArray();
  }

  private static SymmetricTensor withoutSymmetry(SymmetricTensor tensor) {
    DenseArray dense = tensor.toDense();
    List<Space> legs = dense.shape().stream().map(extent -> space(TRIVIAL, "0", extent)).toList();
    int rows = tensor.space().codomain().size();
    TensorSpace space =
        TensorSpace.of(TRIVIAL, legs.subList(0, rows), legs.subList(rows, legs.size()));
    return SymmetricTensor.of(space, tensor.scalarType(), dense.data());
  }

  private static Draw draw(long seed) {
    return new Draw(seed, Draw.BOSONIC, Draw.FERMIONIC, Draw.ANYONIC);
  }

  private static List<Space> side(Draw draw, int fewestLegs, int maxDegeneracy) {
    int legs = fewestLegs + draw.random.nextInt(3 - fewestLegs);
    return Stream.generate(() -> draw.space(maxDegeneracy)).limit(legs).toList();
  }

  private static SymmetricTensor anyTensor(Draw draw) {
    return typed(draw, TensorSpace.of(draw.symmetry, side(draw, 0, 3), side(draw, 0, 3)));
  }

  private static SymmetricTensor endomorphism(Draw draw) {
    List<Space> side = side(draw, 0, 2);
    return typed(draw, TensorSpace.of(draw.symmetry, side, side));
  }

  private static SymmetricTensor typed(Draw draw, TensorSpace space) {
    return SymmetricTensor.random(
        space, ScalarType.values()[draw.random.nextInt(4)], draw.random.nextLong());
  }

  private static SymmetricTensor identityLike(SymmetricTensor t) {
    return SymmetricTensor.identity(t.space().symmetry(), t.space().codomain(), t.scalarType());
  }

  private SymmetricTensor hermitian(SymmetricTensor t) {
    return sum(t, 1, adjoint(t));
  }

  private SymmetricTensor adjoint(SymmetricTensor t) {
    return await(tensors.apply(TensorOp.adjoint(), t));
  }

  private SymmetricTensor compose(SymmetricTensor... factors) {
    return Stream.of(factors)
        .reduce((a, b) -> await(tensors.apply(TensorOp.compose(), a, b)))
        .orElseThrow();
  }

  private SymmetricTensor sum(SymmetricTensor a, double factor, SymmetricTensor b) {
    return await(tensors.applyTo(a, TensorOp.identity().withAlpha(factor).withBeta(1), b));
  }

  private double norm(SymmetricTensor t) {
    return await(tensors.norm(t));
  }

  private double distance(SymmetricTensor a, SymmetricTensor b) {
    return norm(sum(a, -1, b));
  }

  private double slack(SymmetricTensor t) {
    return (t.scalarType().isSinglePrecision() ? 2e-5 : 1e-12) * (1 + norm(t));
  }

  private void assertNear(SymmetricTensor actual, SymmetricTensor expected) {
    assertThat(distance(actual, expected)).isLessThan(slack(expected));
  }

  private void assertIdentity(SymmetricTensor t) {
    assertNear(t, identityLike(t));
  }

  private void assertIsometry(SymmetricTensor t) {
    assertIdentity(compose(adjoint(t), t));
  }
}
