package io.kernelflux.tensor;

import static io.kernelflux.tensor.Fixtures.assertClose;
import static io.kernelflux.tensor.Fixtures.await;
import static io.kernelflux.tensor.Fixtures.legs;
import static io.kernelflux.tensor.Fixtures.space;
import static io.kernelflux.tensor.ScalarType.COMPLEX128;
import static io.kernelflux.tensor.ScalarType.FLOAT64;
import static io.kernelflux.tensor.Symmetry.TRIVIAL;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.internal.choice.Shape;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterContainer;
import reactor.core.publisher.Mono;

/** The two shapes of kernel share no loop, so each checks the other. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class ShapesTest {
  private static final Device SERIAL = Shape.SERIAL.forceOn(Devices.jvm());
  private static final Device WIDE = Shape.WIDE.forceOn(Devices.jvm());

  @AfterContainer
  static void close() {
    await(Mono.when(SERIAL.close(), WIDE.close()));
  }

  /** The extents fall on each side of one quad, of two and of three. */
  @Property(seed = "1", tries = 60)
  void aBraidOfLongAxesGivesTheSame(@ForAll long seed) {
    Draw draw = new Draw(seed, Draw.BOSONIC, Draw.FERMIONIC, Draw.ANYONIC);
    SymmetricTensor source =
        draw.tensor(List.of(draw.space(21), draw.space(3), draw.space(10), draw.space(2)));
    Draw.Order order = draw.split(draw.shuffled(4));

    assertSame(draw, TensorOp.braid(order.codomain(), order.domain(), draw.shuffled(4)), source);
  }

  /** The long leg is cut into pieces of 51, so the last box has no runs in the target. */
  @Example
  void aSingleRowThatIsLeftOverIsTransposed() {
    List<Space> legs =
        Stream.of(20, 50 * 51 + 1).map(extent -> space(TRIVIAL, "0", extent)).toList();
    SymmetricTensor source =
        SymmetricTensor.random(TensorSpace.of(TRIVIAL, legs, List.of()), FLOAT64, 1);
    TensorOp turn = TensorOp.permute(legs(1, 0), legs());

    assertClose(
        await(Tensors.on(SERIAL).apply(turn, source)), await(Tensors.on(WIDE).apply(turn, source)));
  }

  @Property(seed = "2", tries = 12)
  void aProductOfSeveralTilesAndSlicesGivesTheSame(@ForAll long seed) {
    Draw draw = new Draw(seed, Draw.BOSONIC);
    List<Space> rows = List.of(draw.space(300));
    List<Space> depth = List.of(draw.space(70));
    List<Space> columns = List.of(draw.space(9));

    assertSame(
        draw,
        TensorOp.compose(),
        draw.tensor(TensorSpace.of(draw.symmetry, rows, depth)),
        draw.tensor(TensorSpace.of(draw.symmetry, depth, columns)));
  }

  /** Compares a new result, and an update with real factors or complex ones. */
  private static void assertSame(Draw draw, TensorOp op, SymmetricTensor... operands) {
    SymmetricTensor fresh = await(Tensors.on(WIDE).apply(op, operands));
    assertClose(await(Tensors.on(SERIAL).apply(op, operands)), fresh);

    boolean complex = draw.random.nextInt(4) == 0;
    TensorOp update =
        complex
            ? op.withAlpha(new Complex(0.5, -2)).withBeta(new Complex(3, 1))
            : op.withAlpha(-2).withBeta(0.5);
    ScalarType type = complex ? COMPLEX128 : fresh.scalarType();
    SymmetricTensor old = SymmetricTensor.random(fresh.space(), type, 1);
    assertClose(
        await(Tensors.on(SERIAL).applyTo(old, update, operands)),
        await(Tensors.on(WIDE).applyTo(old, update, operands)));
  }
}
