package io.kernelflux.stress;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.DeviceOptions;
import io.kernelflux.testkit.TestDevice;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Random operations, cancels, timeouts, closes and faults, checked against a sequential model.
 *
 * <p>Scale it with {@code -Dkernelflux.stress.operations=N}. {@code -Dkernelflux.stress.seed=N}
 * fixes what each thread does, though not how the threads interleave.
 */
class RandomOperationsTest {
  private static final long OPERATIONS = Long.getLong("kernelflux.stress.operations", 20_000);
  private static final long SEED = Long.getLong("kernelflux.stress.seed", 1);
  private static final int ROUNDS_PER_DEVICE = 12;
  private static final DeviceOptions OPTIONS =
      DeviceOptions.defaults().withThreads(3).withMemoryLimit(Round.MEMORY);

  private final SplittableRandom random = new SplittableRandom(SEED);
  private final Map<Model.Outcome, Long> outcomes = new TreeMap<>();
  private long operations;

  @Test
  @Timeout(value = 1, unit = TimeUnit.DAYS) // Each wait inside has a limit of its own.
  void agreeWithTheModel() {
    long start = System.nanoTime();
    try (StrayErrors strays = new StrayErrors()) {
      while (operations < OPERATIONS) {
        onTestDevice();
        onDeviceWithGraphsAndBarriers();
        strays.assertNone();
      }
    } finally {
      System.out.printf(
          "Seed %d: %,d operations in %.1f s: %s%n",
          SEED, operations, (System.nanoTime() - start) / 1e9, outcomes);
    }
    assertThat(outcomes)
        .containsKeys(
            Model.Outcome.SUCCEEDED,
            Model.Outcome.LEFT_BEFORE_WITNESS,
            Model.Outcome.LEFT_AFTER_WITNESS,
            Model.Outcome.FAULTED,
            Model.Outcome.READ_A_MARK,
            Model.Outcome.BUFFER_CLOSED,
            Model.Outcome.DEVICE_CLOSED,
            Model.Outcome.LEASE_REFUSED);
  }

  private void onTestDevice() {
    try (TestDevice kit = TestDevice.open(OPTIONS)) {
      playUntilClosed(kit.device(), kit::failNextAllocation);
    }
  }

  private void onDeviceWithGraphsAndBarriers() {
    CapturingDriver driver = new CapturingDriver();
    playUntilClosed(driver.open(OPTIONS), driver::refuseNextAllocation);
    driver.assertEachGraphReleasedOnce();
  }

  private void playUntilClosed(Device device, Runnable failAllocation) {
    Witness witness = new Witness();
    for (int number = 1; number <= ROUNDS_PER_DEVICE; number++) {
      Round round = new Round(device, witness, failAllocation, number == ROUNDS_PER_DEVICE);
      for (Model.Outcome outcome : round.play(random)) {
        outcomes.merge(outcome, 1L, Long::sum);
        operations++;
      }
    }
  }
}
