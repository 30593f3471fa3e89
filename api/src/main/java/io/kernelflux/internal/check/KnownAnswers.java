package io.kernelflux.internal.check;

import io.kernelflux.Device;
import io.kernelflux.DeviceInfo;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import reactor.core.publisher.Mono;

/** The tests of one part of the library. A pipeline registers its own for the service loader. */
public interface KnownAnswers {
  /**
   * A test.
   *
   * @param run fails unless the device gives the known answer
   */
  record Test(String name, boolean needsDouble, Function<Device, Mono<?>> run) {}

  String part();

  /** A few tests that take about a second each, and between them launch the main kernels. */
  List<Test> testsFor(DeviceInfo device);

  static void requireEqual(String what, Object actual, Object expected) {
    if (!Objects.equals(actual, expected)) {
      throw new IllegalStateException(
          "%s is %s, but should be %s.".formatted(what, actual, expected));
    }
  }

  static void requireClose(double[] actual, double[] expected, double tolerance) {
    requireEqual("The result's length", actual.length, expected.length);
    for (int i = 0; i < actual.length; i++) {
      if (!(Math.abs(actual[i] - expected[i]) <= tolerance)) {
        requireEqual("Element " + i, actual[i], expected[i]);
      }
    }
  }
}
