package io.kernelflux.tensor;

import static io.kernelflux.tensor.Fixtures.assertClose;
import static io.kernelflux.tensor.Fixtures.await;
import static io.kernelflux.tensor.Fixtures.legs;
import static io.kernelflux.tensor.Fixtures.space;
import static io.kernelflux.tensor.ScalarType.COMPLEX128;
import static io.kernelflux.tensor.Symmetry.TRIVIAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.tensor.internal.symmetry.Symbols;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

@PropertyDefaults(tries = 60, shrinking = ShrinkingMode.OFF)
class TensorPropertiesTest extends DeviceProperties {
  @Property(seed = "1", tries = 150)
  void aPermuteReordersTheDenseAxesWithTheSignsOfFermions(@ForAll long seed) {
    Draw draw = new Draw(seed, Draw.BOSONIC, Draw.FERMIONIC);
    SymmetricTensor source = draw.tensor(5);
    Draw.Order order = draw.split(draw.shuffled(source.space().rank()));

    SymmetricTensor result = apply(TensorOp.permute(order.codomain(), order.domain()), source);

    withSigns(source, order).permuted(order.all()).assertIs(result);
  }

  @Property(seed = "2")
  void aTransposeOfBosonsReordersTheDenseAxes(@ForAll long seed) {
    Draw draw = new Draw(seed, Draw.BOSONIC);
    SymmetricTensor source = draw.tensor(5);
    Draw.Order order = draw.turn(source.space());

    SymmetricTensor result = apply(TensorOp.transpose(order.codomain(), order.domain()), source);

    DenseOracle.of(source).permuted(order.all()).assertIs(result);
  }

  @Property(seed = "3", tries = 150)
  void aBraidKeepsTheNormAndIsUndoneByItsInverse(@ForAll long seed) {
    Draw draw = new Draw(seed, Draw.BOSONIC, Draw.FERMIONIC, Draw.ANYONIC);
    SymmetricTensor source = draw.tensor(6);
    Draw.Order order = draw.split(draw.shuffled(source.space().rank()));
    List<Integer> levels = draw.shuffled(source.space().rank());
    Draw.Order back = inverse(order, source.space());

    SymmetricTensor there = apply(TensorOp.braid(order.codomain(), order.domain(), levels), source);
    List<Integer> carried = order.all().stream().map(levels::get).toList();

    assertSameNorm(there, source);
    assertClose(apply(TensorOp.braid(back.codomain(), back.domain(), carried), there), source);
  }

  @Property(seed = "4")
  void aTransposeKeepsTheNormAndIsUndoneByItsInverse(@ForAll long seed) {
    Draw draw = new Draw(seed, Draw.FERMIONIC, Draw.ANYONIC);
    SymmetricTensor source = draw.tensor(6);
    Draw.Order order = draw.turn(source.space());
    Draw.Order back = inverse(order, source.space());

    SymmetricTensor there = apply(TensorOp.transpose(order.codomain(), order.domain()), source);

    assertThat(there.scalarType()).isEqualTo(source.scalarType());
    assertSameNorm(there, source);
    assertClose(apply(TensorOp.transpose(back.codomain(), back.domain()), there), source);
    assertClose(apply(TensorOp.transpose(), apply(TensorOp.transpose(), source)), source);
  }

  @Property(seed = "5")
  void twistsAndAdjointsAreUndoneAndTwoFlipsLeaveOnlyPhases(@ForAll long seed) {
    Draw draw = new Draw(seed, Draw.BOSONIC, Draw.FERMIONIC, Draw.ANYONIC);
    SymmetricTensor source = draw.tensor(4);
    List<Integer> some = draw.split(draw.shuffled(source.space().rank())).codomain();
    TensorOp flip = TensorOp.flip(some);

    assertClose(apply(TensorOp.inverseTwist(some), apply(TensorOp.twist(some), source)), source);
    assertClose(
        apply(flip, apply(flip, source)),
        apply(TensorOp.twist(some), withFrobeniusSchurSigns(source, some)));
    assertThat(apply(TensorOp.adjoint(), apply(TensorOp.adjoint(), source))).isEqualTo(source);
  }

  @Property(seed = "6")
  void theInnerProductIsThatOfTheDenseArrays(@ForAll long seed) {
    Draw draw = new Draw(seed, Draw.BOSONIC, Draw.FERMIONIC);
    SymmetricTensor a = draw.tensor(4);
    SymmetricTensor b = draw.tensor(a.space());

    Complex inner = await(tensors.inner(a, b));

    assertClose(
        new double[] {inner.re(), inner.im()},
        DenseOracle.of(a).conjugated().times(DenseOracle.of(b), a.space().rank()).data());
  }

  @Property(seed = "7")
  void aContractionOfBosonsIsThatOfTheDenseArrays(@ForAll long seed) {
    Draw draw = new Draw(seed, Draw.BOSONIC);
    boolean conjugateA = draw.random.nextBoolean();
    boolean conjugateB = draw.random.nextBoolean();
    List<Space> legsOfA = new ArrayList<>(Stream.generate(() -> draw.space(2)).limit(3).toList());
    List<Space> legsOfB = new ArrayList<>(Stream.generate(() -> draw.space(2)).limit(3).toList());
    int joined = 1 + draw.random.nextInt(3);
    List<Integer> ofA = draw.shuffled(3);
    List<Integer> ofB = draw.shuffled(3);
    for (int k = 0; k < joined; k++) {
      Space space = legsOfA.get(ofA.get(3 - joined + k));
      legsOfB.set(ofB.get(k), conjugateA == conjugateB ? space.dual() : space);
    }
    SymmetricTensor a = draw.tensor(legsOfA);
    SymmetricTensor b = draw.tensor(legsOfB);
    Draw.Order order = draw.split(draw.shuffled(6 - 2 * joined));
    TensorOp op =
        TensorOp.contract(
            ofA.subList(0, 3 - joined),
            ofA.subList(3 - joined, 3),
            ofB.subList(0, joined),
            ofB.subList(joined, 3),
            order.codomain(),
            order.domain());

    SymmetricTensor result = apply(op.withConjugated(conjugateA, conjugateB), a, b);

    DenseOracle left = conjugateA ? DenseOracle.of(a).conjugated() : DenseOracle.of(a);
    DenseOracle right = conjugateB ? DenseOracle.of(b).conjugated() : DenseOracle.of(b);
    left.permuted(ofA).times(right.permuted(ofB), joined).permuted(order.all()).assertIs(result);
  }

  /** With the result's legs on their old sides, the plan has no permute. */
  @Property(seed = "17", tries = 40)
  void aMapOnTheLastLegGivesWhatThePermutesDo(@ForAll long seed) {
    Draw draw = new Draw(seed, Draw.BOSONIC, Draw.FERMIONIC);
    List<Space> spaces = Stream.generate(() -> draw.space(3)).limit(5).toList();
    int rows = draw.random.nextInt(3);
    SymmetricTensor a =
        draw.tensor(
            TensorSpace.of(draw.symmetry, spaces.subList(0, rows), spaces.subList(rows, 4)));
    SymmetricTensor map = draw.tensor(spaces.subList(3, 5));
    List<Integer> all = legs(0, 1, 2, 3);
    List<Integer> codomain = all.subList(0, rows);
    List<Integer> domain = all.subList(rows, 4);
    TensorOp inPlace =
        TensorOp.contract(legs(0, 1, 2), legs(3), legs(0), legs(1), codomain, domain);
    TensorOp bent = TensorOp.contract(legs(0, 1, 2), legs(3), legs(0), legs(1), all, legs());

    assertClose(
        apply(inPlace, a, map), apply(TensorOp.permute(codomain, domain), apply(bent, a, map)));
  }

  @Property(seed = "8", tries = 15)
  void aCompositionOfLargeBlocksIsTheMatrixProduct(@ForAll long seed) {
    Draw draw = new Draw(seed, List.of(TRIVIAL, Symmetry.cyclic(3)));
    List<Space> middle = List.of(draw.space(30));
    SymmetricTensor a =
        draw.tensor(TensorSpace.of(draw.symmetry, List.of(draw.space(400)), middle));
    SymmetricTensor b =
        draw.tensor(TensorSpace.of(draw.symmetry, middle, List.of(draw.space(100))));

    DenseOracle.of(a).times(DenseOracle.of(b), 1).assertIs(apply(TensorOp.compose(), a, b));
  }

  @Property(seed = "9")
  void aTraceOfBosonsIsThatOfTheDenseArray(@ForAll long seed) {
    Draw draw = new Draw(seed, Draw.BOSONIC);
    int joined = 1 + draw.random.nextInt(2);
    int open = draw.random.nextInt(6 - 2 * joined);
    List<Integer> order = draw.shuffled(open + 2 * joined);
    List<Space> spaces =
        new ArrayList<>(order.stream().map(leg -> draw.space(3 - joined)).toList());
    List<Integer> traceA = order.subList(open, open + joined);
    List<Integer> traceB = order.subList(open + joined, order.size());
    for (int k = 0; k < joined; k++) {
      spaces.set(traceB.get(k), spaces.get(traceA.get(k)).dual());
    }
    SymmetricTensor source = draw.tensor(spaces);
    Draw.Order kept = draw.split(order.subList(0, open));

    SymmetricTensor result =
        apply(TensorOp.trace(traceA, traceB, kept.codomain(), kept.domain()), source);

    DenseOracle.of(source).permuted(order).traced(joined).assertIs(result);
  }

  @Property(seed = "10")
  void alphaAndBetaActOnEveryElement(@ForAll long seed) {
    Draw draw = new Draw(seed, Draw.BOSONIC, Draw.ANYONIC);
    SymmetricTensor source = draw.tensor(4);
    Draw.Order order = draw.split(draw.shuffled(source.space().rank()));
    TensorOp op =
        TensorOp.braid(order.codomain(), order.domain(), draw.shuffled(source.space().rank()));
    SymmetricTensor plain = apply(op, source);
    SymmetricTensor dst = SymmetricTensor.random(plain.space(), COMPLEX128, seed);
    Complex alpha = new Complex(2, draw.random.nextInt(2));
    Complex beta = new Complex(draw.random.nextInt(2), draw.random.nextInt(2));

    SymmetricTensor result =
        await(tensors.applyTo(dst, op.withAlpha(alpha).withBeta(beta), source));

    assertClose(
        result.data(),
        IntStream.range(0, dst.space().size())
            .mapToObj(i -> beta.times(dst.get(i)).plus(alpha.times(plain.get(i))))
            .flatMapToDouble(z -> Arrays.stream(new double[] {z.re(), z.im()}))
            .toArray());
  }

  private SymmetricTensor apply(TensorOp op, SymmetricTensor... operands) {
    return await(tensors.apply(op, operands));
  }

  private void assertSameNorm(SymmetricTensor one, SymmetricTensor other) {
    assertThat(await(tensors.norm(one))).isCloseTo(await(tensors.norm(other)), within(1e-11));
  }

  private static Draw.Order inverse(Draw.Order order, TensorSpace source) {
    List<Integer> back = IntStream.range(0, source.rank()).mapToObj(order.all()::indexOf).toList();
    int rows = source.codomain().size();
    return new Draw.Order(back.subList(0, rows), back.subList(rows, back.size()));
  }

  /** Negates each sub-block once for each half-integer spin or semion on these legs. */
  private static SymmetricTensor withFrobeniusSchurSigns(
      SymmetricTensor tensor, List<Integer> legs) {
    List<FusionRules> factors = tensor.space().symmetry().factors();
    double[] data = tensor.withScalarType(COMPLEX128).data();
    for (Subblock subblock : tensor.space().subblocks()) {
      List<String> labels = new ArrayList<>(subblock.row().uncoupled());
      labels.addAll(subblock.column().uncoupled());
      double sign = 1;
      for (int leg : legs) {
        for (int f = 0; f < factors.size(); f++) {
          sign *=
              Symbols.frobeniusSchur(
                  factors.get(f), factors.get(f).sector(labels.get(leg).split(",")[f]));
        }
      }
      for (int e = 0; e < subblock.shape().stream().reduce(1, (a, b) -> a * b); e++) {
        int at = subblock.offset();
        for (int k = 0, rest = e; k < labels.size(); rest /= subblock.shape().get(k++)) {
          at += rest % subblock.shape().get(k) * subblock.strides().get(k);
        }
        data[2 * at] *= sign;
        data[2 * at + 1] *= sign;
      }
    }
    return SymmetricTensor.of(tensor.space(), COMPLEX128, data);
  }

  /** A sign for each two odd legs that the permute takes past each other. */
  private static DenseOracle withSigns(SymmetricTensor source, Draw.Order order) {
    TensorSpace space = source.space();
    List<Space> spaces = Stream.concat(space.codomain().stream(), space.domain().stream()).toList();
    List<Integer> before =
        ring(IntStream.range(0, space.rank()).boxed().toList(), space.codomain().size());
    List<Integer> after = ring(order.all(), order.codomain().size());
    DenseOracle dense = DenseOracle.of(source);
    for (int f = 0; f < space.symmetry().factors().size(); f++) {
      boolean fermionic = space.symmetry().factors().get(f).name().equals("fZ2");
      for (int i = 0; fermionic && i < before.size(); i++) {
        for (int other : before.subList(0, i)) {
          int one = before.get(i);
          if (after.indexOf(other) > after.indexOf(one)) {
            dense = dense.signed(one, odd(spaces.get(one), f), other, odd(spaces.get(other), f));
          }
        }
      }
    }
    return dense;
  }

  private static List<Integer> ring(List<Integer> legs, int rows) {
    List<Integer> ring = new ArrayList<>(legs);
    Collections.reverse(ring.subList(rows, ring.size()));
    return ring;
  }

  /** For each place along a dense axis, whether this factor is odd there. */
  private static boolean[] odd(Space space, int factor) {
    List<FusionRules> factors = space.symmetry().factors();
    boolean[] odd = new boolean[0];
    for (Map.Entry<String, Integer> sector : space.degeneracies().entrySet()) {
      String[] labels = sector.getKey().split(",");
      int places = sector.getValue();
      for (int f = 0; f < labels.length; f++) {
        places *= (int) factors.get(f).dimension(factors.get(f).sector(labels[f]));
      }
      odd = Arrays.copyOf(odd, odd.length + places);
      Arrays.fill(odd, odd.length - places, odd.length, labels[factor].equals("1"));
    }
    return odd;
  }
}
