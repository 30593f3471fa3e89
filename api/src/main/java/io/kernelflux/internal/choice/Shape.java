package io.kernelflux.internal.choice;

import io.kernelflux.Device;
import io.kernelflux.DeviceInfo;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * The two ways to write a group kernel. Either is right on every device, and each is fast on some.
 */
public enum Shape {
  /** Many lanes to a group, which share its work through group memory and barriers. */
  WIDE,
  /** One lane to a group, with plain loops and large private arrays. */
  SERIAL;

  private static final Map<Device, Shape> FORCED = Collections.synchronizedMap(new WeakHashMap<>());

  /** The shape that pipelines use on this device. On a CPU, lanes would only take turns. */
  public static Shape of(Device device) {
    Shape fastest = device.info().type() == DeviceInfo.Type.GPU ? WIDE : SERIAL;
    return FORCED.getOrDefault(device, fastest);
  }

  /** For tests: makes this the shape of a device that has just been opened, and returns it. */
  public Device forceOn(Device device) {
    FORCED.put(device, this);
    return device;
  }
}
