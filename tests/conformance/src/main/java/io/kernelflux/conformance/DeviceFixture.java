package io.kernelflux.conformance;

import static io.kernelflux.conformance.Waits.await;
import static java.util.Objects.requireNonNull;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceOptions;
import io.kernelflux.DeviceUnavailableException;
import io.kernelflux.ElementType;
import io.kernelflux.testkit.Leaks;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import reactor.core.publisher.Mono;

/** Opens one device for all of a class's tests, and checks after each that nothing is left. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class DeviceFixture implements OnDevice {

  private final List<Mono<Void>> closings = new ArrayList<>();
  private @Nullable Device device;
  private @Nullable DeviceUnavailableException absence;

  /** Opens the device under test. */
  abstract Mono<Device> open(DeviceOptions options);

  /** Called before each test if the device is absent, so that each shows as skipped. */
  void whenAbsent(DeviceUnavailableException absence) {
    throw absence;
  }

  @BeforeAll
  void openDevice() {
    try {
      device = await(open(DeviceOptions.defaults()));
    } catch (DeviceUnavailableException e) {
      absence = e;
    }
  }

  @BeforeEach
  void requireDevice() {
    Device unused = device();
  }

  @AfterEach
  void closeWhatTheTestOpened() {
    Mono<Void> all = Mono.when(List.copyOf(closings));
    closings.clear();
    Waits.finish(all);
    if (device != null) {
      requireNoLeak(device);
    }
  }

  @AfterAll
  void closeDevice() {
    if (device != null) {
      Waits.finish(device.close());
    }
  }

  @Override
  public Device device() {
    if (absence != null) {
      whenAbsent(absence);
    }
    return requireNonNull(device);
  }

  @Override
  public Device openAnother(DeviceOptions options) {
    Device another = await(open(options));
    closings.add(another.close());
    return another;
  }

  @Override
  public <A> DeviceBuffer<A> upload(ElementType<A> type, A values) {
    DeviceBuffer<A> buffer = await(device().upload(type, values));
    closings.add(buffer.close());
    return buffer;
  }

  /** Replaces a device that leaked, or every later test would fail with this one. */
  private void requireNoLeak(Device used) {
    try {
      Leaks.assertNone(used);
    } catch (AssertionError leak) {
      used.close().subscribe();
      openDevice();
      throw leak;
    }
  }
}
