package io.kernelflux.tensor.internal.kernel;

import static io.kernelflux.ElementType.DOUBLE;
import static io.kernelflux.ElementType.INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.Devices;
import io.kernelflux.Kernel;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Asks for the vector loops outright, since a JVM without C2 never chooses them. */
class VectorRunsTest {
  private static final Device JVM = Devices.jvm();
  private static final Kernel SOURCE =
      Kernel.resource(
              VectorRuns.class,
              "update.kernel",
              "table.kernel",
              "pattern-lists.kernel",
              "by-quads.kernel",
              "sum-runs.kernel")
          .withLanes(1)
          .withConstants(
              Map.of(
                  "COMPLEX",
                  0,
                  "LARGEST_PATTERN",
                  8,
                  "AXIS_INTS",
                  Tiler.AXIS_INTS,
                  "TARGET_INTS",
                  Tiler.TARGET_INTS));

  /** Pieces of 8, 6 and 4 numbers. */
  private static final int[] PIECES = {0, 0, 0, 0, 4, 8, 0, 8, 0, 2, 3, 2, 1, 1, 0};

  @AfterAll
  static void close() {
    JVM.close().block();
  }

  @ParameterizedTest
  @CsvSource({"0,0", "1,0", "2,0", "3,0", "7,0", "0,0.5", "1,0.5", "2,-1"})
  void theVectorsGiveWhatTheSourceDoes(int terms, double beta) {
    double[] expected = sum(SOURCE, terms, beta);

    assertThat(sum(SOURCE.withJavaFunctions(VectorRuns.class), terms, beta))
        .containsExactly(expected, within(1e-14));
  }

  private static double[] sum(Kernel kernel, int terms, double beta) {
    Random random = new Random(terms);
    return JVM.<double[]>using(
            scope ->
                scope.submit(
                    job -> {
                      DeviceBuffer<double[]> target =
                          job.upload(DOUBLE, random.doubles(50).toArray());
                      job.launch(
                          kernel
                              .groups(1)
                              .with(
                                  job.upload(DOUBLE, random.doubles(200).toArray()),
                                  job.upload(INT, random.ints(8, 0, 100).toArray()),
                                  job.upload(
                                      INT, Arrays.copyOf(random.ints(terms, 7, 27).toArray(), 8)),
                                  job.upload(DOUBLE, random.doubles(8).toArray()),
                                  job.upload(INT, PIECES),
                                  PIECES.length,
                                  beta,
                                  target));
                      return job.read(target, 0, 50);
                    }))
        .block();
  }
}
