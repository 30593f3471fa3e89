package io.kernelflux.tensor.internal.kernel;

import static io.kernelflux.tensor.internal.kernel.QuadSums.QUAD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls the loops directly, since a JVM without the optimizing compiler never chooses them. */
class VectorQuadSumsTest {
  /** Runs of 6 in two columns and one of 4: five quads, of which two overlap the one before. */
  private static final int[] IN_SOURCE = {QUAD, 5, 0, 0, 2, 0, 0, 1, 2, 1, 3, 2};

  private static final int[] IN_TARGET = {QUAD, 5, 0, 0, 2, 0, 6, 0, 8, 0, 1, 1};

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 7})
  void writesTheSumOfItsTermsAndNothingElse(int count) {
    Random random = new Random(count);
    double[] source = random.doubles(200).toArray();
    double[] target = random.doubles(50).toArray();
    Pattern from = pattern(IN_SOURCE);
    Pattern to = pattern(IN_TARGET);
    Terms terms = new Terms();
    for (int k = 0; k < count; k++) {
      terms.add(random.nextInt(100), 7 + random.nextInt(20), random.nextGaussian());
    }
    double[] expected = target.clone();
    for (int e = 0; e < to.size(); e++) {
      double sum = 0;
      for (int k = 0; k < count; k++) {
        int quad = terms.firsts[k] + from.offset(e / QUAD, terms.pitches[k]);
        sum += terms.factors[k] * source[quad + e % QUAD];
      }
      expected[3 + to.offset(e / QUAD, 17) + e % QUAD] = sum;
    }

    new VectorQuadSums(source, target, from, to).write(terms, 3, 17);

    assertThat(target).containsExactly(expected, within(1e-14));
  }

  private static Pattern pattern(int[] record) {
    Pattern pattern = new Pattern(record, 1, true);
    pattern.read(0);
    return pattern;
  }
}
