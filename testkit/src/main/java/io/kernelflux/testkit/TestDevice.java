package io.kernelflux.testkit;

import io.kernelflux.Device;
import io.kernelflux.DeviceException;
import io.kernelflux.DeviceLostException;
import io.kernelflux.DeviceOptions;
import io.kernelflux.internal.device.ManagedDevice;
import io.kernelflux.internal.jvm.JvmDriver;
import reactor.core.publisher.Mono;

/**
 * The controls of a real JVM device whose work a test can hold, step and fail. Safe to use from any
 * thread. Like a GPU, the device hands out dirty memory and reports a fault only after the work.
 * Its loops are driven by the host, so each phase of each iteration is a launch.
 *
 * <pre>{@code
 * try (TestDevice kit = TestDevice.open()) {
 *   kit.holdLaunches();
 *   StepVerifier.create(work(kit.device()))
 *       .then(() -> kit.heldLaunch().block()) // the kernel is now "still running"
 *       .thenCancel()
 *       .verify();
 * } // fails if the cancel leaked
 * }</pre>
 */
public final class TestDevice implements AutoCloseable {
  private final Controls controls = new Controls();
  private final Device device;

  private TestDevice(DeviceOptions options) {
    device = new ManagedDevice(new SteppedDriver(new JvmDriver(options), controls), options);
  }

  /** Opens a device that runs freely until it is told otherwise. */
  public static TestDevice open() {
    return open(DeviceOptions.defaults());
  }

  public static TestDevice open(DeviceOptions options) {
    return new TestDevice(options);
  }

  /** The device to give to the code under test. */
  public Device device() {
    return device;
  }

  /** Holds every launch that has not begun, and with it what is queued behind it. */
  public void holdLaunches() {
    controls.launchGate.shut();
  }

  /** Lets this many more launches run, whether held now or yet to come, and holds the rest. */
  public void step(int launches) {
    if (launches < 0) {
      throw new IllegalArgumentException("Cannot step by " + launches + " launches.");
    }
    controls.launchGate.allow(launches);
  }

  /** Emits a kernel's name as soon as its launch is being held, on a thread that may block. */
  public Mono<String> heldLaunch() {
    return controls.launchGate.firstHeld();
  }

  /** Holds every allocation that the device's pool of freed memory cannot serve. */
  public void holdAllocations() {
    controls.allocationGate.shut();
  }

  /** Completes as soon as an allocation is being held, on a thread that may block. */
  public Mono<Void> heldAllocation() {
    return controls.allocationGate.firstHeld().then();
  }

  /** Lets all that is held go on, and holds nothing more. */
  public void release() {
    controls.launchGate.open();
    controls.allocationGate.open();
  }

  /** Fails the next launch of this kernel to run, with a {@link DeviceException}. */
  public void failNextLaunch(String kernel) {
    failLaunch(kernel, 1);
  }

  /** Fails the nth launch of this kernel to run from now, counting from 1. */
  public void failLaunch(String kernel, int nth) {
    if (nth < 1) {
      throw new IllegalArgumentException("Launches count from 1, not from " + nth + ".");
    }
    controls.launchesOf(kernel).failAt(nth);
  }

  /** Fails the next copy between the host and the device. */
  public void failNextTransfer() {
    controls.transfers.failAt(1);
  }

  /** Fails the next allocation that the device's pool of freed memory cannot serve. */
  public void failNextAllocation() {
    controls.allocations.failAt(1);
  }

  /** Fails the next compilation, which comes before a kernel's first launch. */
  public void failNextCompile() {
    controls.compilations.failAt(1);
  }

  /** Fails held work and every later call with a {@link DeviceLostException}. */
  public void lose() {
    controls.lose();
    release();
  }

  /** How many launches have begun or failed. Held ones are not among them. */
  public long launches() {
    return controls.launchCount();
  }

  /** The same for one kernel. */
  public long launches(String kernel) {
    return controls.launchesOf(kernel).count();
  }

  /** How many copies between host and device have begun or failed, a loop's own included. */
  public long transfers() {
    return controls.transfers.count();
  }

  /**
   * Releases what is held, checks for leaks and closes the device. Blocks.
   *
   * @throws AssertionError if {@link Leaks#assertNone} fails, or unless the driver got each handle
   *     back exactly once and saw none of them afterwards
   */
  @Override
  public void close() {
    release();
    try {
      Leaks.assertNone(device);
    } finally {
      device.close().onErrorComplete(failure -> controls.isLost()).block(Leaks.PATIENCE);
    }
    controls.handles.assertAllReturned();
  }
}
