package io.kernelflux.stress;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.stress.Await.result;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.Devices;
import org.reactivestreams.tck.PublisherVerification;
import org.reactivestreams.tck.TestEnvironment;
import org.testng.annotations.AfterClass;

/** The Reactive Streams TCK, on a device with one open and one closed buffer. */
abstract class DeviceVerification<T> extends PublisherVerification<T> {
  private static final long SIGNAL_PATIENCE_MILLIS = 10_000;
  private static final long SILENCE_MILLIS = 50;
  private static final long COLLECTION_MILLIS = 1000;

  final Device device = Devices.jvm();
  final DeviceBuffer<int[]> open = result(device.allocate(INT, 1));
  final DeviceBuffer<int[]> closed =
      result(device.allocate(INT, 1).delayUntil(DeviceBuffer::close));

  DeviceVerification() {
    super(
        new TestEnvironment(SIGNAL_PATIENCE_MILLIS, SILENCE_MILLIS, SILENCE_MILLIS),
        COLLECTION_MILLIS);
  }

  @AfterClass
  public void closeDevice() {
    result(device.close());
  }
}
