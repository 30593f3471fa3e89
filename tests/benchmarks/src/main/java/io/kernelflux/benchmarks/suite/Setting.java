package io.kernelflux.benchmarks.suite;

import static java.util.Objects.requireNonNull;

import io.kernelflux.DeviceInfo;
import io.kernelflux.LoopStrategy;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a section plans its trials for.
 *
 * @param scratch the workers' working directory
 */
public record Setting(Map<Place, DeviceInfo> devices, boolean quick, Path scratch) {
  private static final int SMALLEST_SIZE = 3;

  public static Setting of(List<DeviceInfo> found, boolean quick, Path scratch) {
    Map<Place, DeviceInfo> devices = new EnumMap<>(Place.class);
    for (Place place : Place.values()) {
      found.stream().filter(place::fits).findFirst().ifPresent(first -> devices.put(place, first));
    }
    return new Setting(devices, quick, scratch);
  }

  public Set<Place> places() {
    return devices.keySet();
  }

  /** The device, as a request names it. */
  public String id(Place place) {
    return place == Place.ONE_THREAD ? "jvm/1" : requireNonNull(devices.get(place)).id();
  }

  /** {@code AUTO}, and each that the device has. */
  public List<LoopStrategy> strategies(Place place) {
    return Stream.concat(
            Stream.of(LoopStrategy.AUTO), requireNonNull(devices.get(place)).strategies().stream())
        .toList();
  }

  /** The size itself, or its square root in a quick run. */
  public int size(int full) {
    return quick ? Math.max(SMALLEST_SIZE, (int) Math.sqrt(full)) : full;
  }
}
