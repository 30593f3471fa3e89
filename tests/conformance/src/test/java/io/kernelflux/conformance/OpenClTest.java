package io.kernelflux.conformance;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Puts the suite for OpenCL among these tests, so that it runs beside the simulator's. */
class OpenClTest extends OpenClConformance {
  static Stream<DecVector> someDecVectors() {
    return sample(DecVector.all());
  }

  static Stream<DecVector> someDecVectorsForSingles() {
    return sample(DecTests.decVectorsForSingles());
  }

  @Override
  @ParameterizedTest
  @MethodSource("someDecVectors")
  public void anExpressionGivesItsReferenceFusedAndUnfused(DecVector vector) {
    super.anExpressionGivesItsReferenceFusedAndUnfused(vector);
  }

  @Override
  @ParameterizedTest
  @MethodSource("someDecVectorsForSingles")
  public void singlePrecisionGivesTheReferenceWithinItsRounding(DecVector vector) {
    super.singlePrecisionGivesTheReferenceWithinItsRounding(vector);
  }

  /** PoCL takes up to a second for each new kernel. The JVM and the simulator run all vectors. */
  private static Stream<DecVector> sample(List<DecVector> all) {
    return IntStream.iterate(0, i -> i < all.size(), i -> i + 7).mapToObj(all::get);
  }
}
