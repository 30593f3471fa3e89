package io.kernelflux.internal.device;

import io.kernelflux.Device;
import io.kernelflux.DeviceException;
import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceOptions;
import io.kernelflux.DeviceUnavailableException;
import io.kernelflux.Devices.Inventory;
import io.kernelflux.internal.jvm.JvmDriver;
import io.kernelflux.internal.spi.Backend;
import io.kernelflux.internal.threads.Mailbox;
import io.kernelflux.internal.threads.Workers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import reactor.core.publisher.Mono;
import reactor.util.Loggers;

/** Finds back ends and opens their devices, on threads that may block. Thread-safe. */
public final class Discovery {
  private static final Pattern ID = Pattern.compile("([a-z]+)(?::(\\d{1,4}))?");
  private static final List<String> KNOWN_BACKENDS = List.of("cuda", "opencl");

  /**
   * A device that has not been opened.
   *
   * @param driver the versions of its driver and compiler
   */
  public record Found(DeviceInfo info, boolean hasDouble, String driver) {}

  private record Place(Backend backend, int index, DeviceInfo info) {
    Found describe() {
      return new Found(info, backend.hasDouble(index), backend.driverVersion(index));
    }
  }

  private Discovery() {}

  public static Mono<Inventory> inventory() {
    return offThread(Discovery::takeInventory, unwanted -> {});
  }

  public static Mono<Device> open(String id, DeviceOptions options) {
    return opening(() -> openNow(id, options));
  }

  public static Mono<Found> describe(String id) {
    return offThread(() -> isJvm(id) ? describeJvm() : locate(id).describe(), unwanted -> {});
  }

  /** Opens the first of these that will open, or else the JVM device. The supplier may block. */
  public static Mono<Device> openFirst(Supplier<List<String>> ids, DeviceOptions options) {
    return opening(() -> openFirstNow(ids.get(), options));
  }

  /** Blocking. Loads every driver, and lists the JVM device and then theirs. */
  public static List<Found> find() {
    Map<String, String> unavailable = new TreeMap<>();
    List<Found> found = find(unavailable);
    unavailable.forEach(
        (name, why) -> Loggers.getLogger(Discovery.class).debug("Passing over {}: {}", name, why));
    return found;
  }

  public static Device openJvm(DeviceOptions options) {
    return new ManagedDevice(new JvmDriver(options), options);
  }

  private static Inventory takeInventory() {
    Map<String, String> unavailable = new TreeMap<>();
    List<DeviceInfo> devices = find(unavailable).stream().map(Found::info).toList();
    return new Inventory(devices, Collections.unmodifiableMap(unavailable));
  }

  private static List<Found> find(Map<String, String> unavailable) {
    List<Found> found = new ArrayList<>();
    found.add(describeJvm());
    Map<String, Backend> backends = backends();
    for (String name : KNOWN_BACKENDS) {
      if (!backends.containsKey(name)) {
        unavailable.put(name, notOnClassPath(name));
      }
    }
    for (Backend backend : backends.values()) {
      try {
        List<DeviceInfo> own = backend.devices();
        for (int index = 0; index < own.size(); index++) {
          found.add(new Place(backend, index, own.get(index)).describe());
        }
      } catch (DeviceException missing) {
        unavailable.put(backend.name(), missing.getMessage());
      }
    }
    return found;
  }

  private static Device openNow(String id, DeviceOptions options) {
    if (isJvm(id)) {
      return openJvm(options);
    }
    Place place = locate(id);
    return new ManagedDevice(place.backend().open(place.index(), options), options);
  }

  private static boolean isJvm(String id) {
    return id.strip().equalsIgnoreCase(JvmDriver.ID);
  }

  private static Found describeJvm() {
    return new Found(
        JvmDriver.describe(DeviceOptions.defaults()), true, System.getProperty("java.vm.name"));
  }

  private static Place locate(String id) {
    Matcher parts = ID.matcher(id.strip().toLowerCase(Locale.ROOT));
    String name = parts.matches() ? parts.group(1) : "";
    Backend backend = backends().get(name);
    if (backend == null && !KNOWN_BACKENDS.contains(name)) {
      throw new IllegalArgumentException(
          "\"" + id + "\" names no device. Use auto, jvm, opencl[:N] or cuda[:N].");
    }
    if (backend == null) {
      throw absent(id, notOnClassPath(name));
    }
    int index = parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2));
    List<DeviceInfo> devices;
    try {
      devices = backend.devices();
    } catch (DeviceException missing) {
      throw absent(id, String.valueOf(missing.getMessage()));
    }
    if (index >= devices.size()) {
      throw absent(id, "The last of its kind is " + devices.get(devices.size() - 1).id() + ".");
    }
    return new Place(backend, index, devices.get(index));
  }

  private static Device openFirstNow(List<String> ids, DeviceOptions options) {
    for (String id : ids) {
      try {
        return openNow(id, options);
      } catch (DeviceException broken) {
        Loggers.getLogger(Discovery.class)
            .warn("Passing over device \"{}\": {}", id, broken.getMessage());
      }
    }
    return openJvm(options);
  }

  /** By name, which puts CUDA before OpenCL. */
  private static Map<String, Backend> backends() {
    Map<String, Backend> backends = new TreeMap<>();
    for (Backend backend : ServiceLoader.load(Backend.class, Backend.class.getClassLoader())) {
      backends.put(backend.name(), backend);
    }
    return backends;
  }

  private static String notOnClassPath(String backend) {
    return "Its back end is not on the class path. Add io.kernelflux:kernelflux-" + backend + ".";
  }

  private static DeviceUnavailableException absent(String id, String reason) {
    String present =
        takeInventory().devices().stream().map(DeviceInfo::id).collect(Collectors.joining(", "));
    return new DeviceUnavailableException(
        "Device \"" + id + "\" is not available. " + reason + " Devices found: " + present + ".");
  }

  private static Mono<Device> opening(Supplier<Device> blocking) {
    return offThread(blocking, unwanted -> unwanted.close().subscribe());
  }

  /** Not {@code subscribeOn}, whose cancel would interrupt a driver and lose its device. */
  private static <T> Mono<T> offThread(Supplier<T> blocking, Consumer<T> discard) {
    return Mono.create(
        sink ->
            Mailbox.SIGNALS.execute(
                () -> {
                  T value;
                  try {
                    value = blocking.get();
                  } catch (Throwable failure) {
                    sink.error(Workers.signallable(failure));
                    return;
                  }
                  // Runs at once if the subscriber has gone, and never if it gets the value.
                  sink.onCancel(() -> discard.accept(value));
                  sink.success(value);
                }));
  }
}
