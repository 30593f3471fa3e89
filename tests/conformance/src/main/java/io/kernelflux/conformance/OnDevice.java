package io.kernelflux.conformance;

import static io.kernelflux.ElementType.INT;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceOptions;
import io.kernelflux.ElementType;
import io.kernelflux.LoopStrategy;
import java.util.List;

/** What a topic's tests are given. */
interface OnDevice {
  /**
   * Shared by all tests, so that each kernel is compiled once. Must have no memory in use after.
   */
  Device device();

  /** Opens another of the same kind, which is closed after the test. */
  Device openAnother(DeviceOptions options);

  /** A buffer that is closed after the test. */
  <A> DeviceBuffer<A> upload(ElementType<A> type, A values);

  default DeviceBuffer<int[]> ints(int... values) {
    return upload(INT, values);
  }

  default List<LoopStrategy> strategies() {
    return device().info().strategies();
  }
}
