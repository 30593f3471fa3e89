package io.kernelflux.conformance;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Puts the suite for OpenCL among these tests, so that it runs beside the simulator's. */
class OpenClTest extends OpenClConformance {
  /**
   * PoCL takes up to a second for each new kernel. The JVM and the simulator run all the vectors.
   */
  static Stream<DecVector> everyFourthDecVector() {
    List<DecVector> all = DecVector.all();
    return IntStream.iterate(0, i -> i < all.size(), i -> i + 4).mapToObj(all::get);
  }

  @Override
  @ParameterizedTest
  @MethodSource("everyFourthDecVector")
  public void anExpressionGivesItsReferenceFusedAndUnfused(DecVector vector) {
    super.anExpressionGivesItsReferenceFusedAndUnfused(vector);
  }
}
