package io.kernelflux.tensor.internal.kernel;

import static io.kernelflux.ElementType.DOUBLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.Devices;
import io.kernelflux.Kernel;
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
              "by-elements.kernel",
              "by-runs.kernel",
              "move-runs.kernel")
          .withLanes(1)
          .withConstants(
              Map.of(
                  "COMPLEX",
                  0,
                  "LARGEST_PATTERN",
                  8,
                  "PLACE_INTS",
                  Tiler.PLACE_INTS,
                  "SOURCE_INTS",
                  Tiler.SOURCE_INTS,
                  "AXIS_INTS",
                  Tiler.AXIS_INTS,
                  "TARGET_INTS",
                  Tiler.TARGET_INTS));

  @AfterAll
  static void close() {
    JVM.close().block();
  }

  @ParameterizedTest
  @CsvSource({"4,0", "7,0", "12,0", "4,1", "5,0.5", "14,-1"})
  void theVectorsGiveWhatTheSourceDoes(int length, double beta) {
    double[] expected = move(SOURCE, length, beta);

    assertThat(move(SOURCE.withJavaFunctions(VectorRuns.class), length, beta))
        .containsExactly(expected, within(1e-14));
  }

  private static double[] move(Kernel kernel, int length, double beta) {
    Random random = new Random(length);
    return JVM.<double[]>using(
            scope ->
                scope.submit(
                    job -> {
                      DeviceBuffer<double[]> source =
                          job.upload(DOUBLE, random.doubles(50).toArray());
                      DeviceBuffer<double[]> target =
                          job.upload(DOUBLE, random.doubles(65).toArray());
                      job.launch(kernel.groups(1).with(source, length, beta, target));
                      return job.read(target, 0, 65);
                    }))
        .block();
  }
}
