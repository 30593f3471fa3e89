package io.kernelflux;

import java.time.Duration;
import java.util.List;
import java.util.Locale;

/**
 * What {@link Devices#check} found.
 *
 * @param device the device that was checked
 * @param driver the versions of its driver and compiler
 * @param library the version of kernelflux
 * @param results one for each test, in the order in which they ran
 * @param remembered whether later processes will know the verdict, which needs the cache folder
 */
public record DeviceCheck(
    DeviceInfo device, String driver, String library, List<Result> results, boolean remembered) {

  /** How a test ended. */
  public enum Outcome {
    PASSED,
    FAILED,
    /** The device lacks what the test needs, or was lost in an earlier test. */
    SKIPPED
  }

  /**
   * One test's result.
   *
   * @param part {@code runtime}, or a pipeline's name
   * @param reason why it failed or was skipped, or else empty
   * @param time which includes compiling its kernels
   */
  public record Result(String part, String test, Outcome outcome, String reason, Duration time) {}

  public DeviceCheck {
    results = List.copyOf(results);
  }

  /** Whether no test failed. */
  public boolean passed() {
    return count(Outcome.FAILED) == 0;
  }

  /** Lines of plain text, to paste into a bug report. */
  public String report() {
    StringBuilder text = new StringBuilder();
    text.append("%s: %s\n".formatted(device.id(), device.name()));
    text.append("  driver: %s\n".formatted(driver));
    text.append(
        "  host:   kernelflux %s, Java %s, %s %s on %s\n"
            .formatted(
                library,
                Runtime.version(),
                System.getProperty("os.name"),
                System.getProperty("os.version"),
                System.getProperty("os.arch")));
    for (Result result : results) {
      text.append(
          String.format(
              Locale.ROOT,
              "  %-7s %5.1f s  %s: %s\n",
              result.outcome() == Outcome.FAILED
                  ? "FAILED"
                  : result.outcome().name().toLowerCase(Locale.ROOT),
              result.time().toMillis() / 1000.0,
              result.part(),
              result.test()));
      text.append(result.reason().indent(19));
    }
    return text + verdict() + "\n";
  }

  private String verdict() {
    String counts =
        "%s %s: %s passed, %s failed, %s skipped."
            .formatted(
                device.id(),
                passed() ? "passed" : "FAILED",
                count(Outcome.PASSED),
                count(Outcome.FAILED),
                count(Outcome.SKIPPED));
    if (device.type() != DeviceInfo.Type.GPU) {
      return counts;
    }
    if (!passed()) {
      return counts + " auto will pass it over.";
    }
    return remembered
        ? counts + " auto may now take it."
        : counts + " The cache folder is off or cannot be written, so auto will not remember that.";
  }

  private long count(Outcome outcome) {
    return results.stream().filter(result -> result.outcome() == outcome).count();
  }
}
