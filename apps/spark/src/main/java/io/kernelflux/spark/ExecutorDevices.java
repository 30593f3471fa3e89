package io.kernelflux.spark;

import io.kernelflux.Device;
import io.kernelflux.DeviceException;
import io.kernelflux.DeviceOptions;
import io.kernelflux.DeviceUnavailableException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiFunction;
import reactor.core.publisher.Mono;

/**
 * An executor's devices, which stay open from task to task with their kernels and caches. A GPU is
 * opened once and shared. A JVM device serves one task at a time, since its threads are that task's
 * CPUs. Thread-safe.
 */
final class ExecutorDevices {
  private final BiFunction<String, DeviceOptions, Mono<Device>> opener;
  private final Map<String, Device> gpus = new ConcurrentHashMap<>();
  private final Map<Device, Integer> cpusOfJvmDevices = new ConcurrentHashMap<>();
  private final Queue<Device> idleJvmDevices = new ConcurrentLinkedQueue<>();

  ExecutorDevices(BiFunction<String, DeviceOptions, Mono<Device>> opener) {
    this.opener = opener;
  }

  /** The device for a task that has these resources. It may block while one is opened. */
  Device take(List<String> gpuAddresses, int cpus) {
    return gpuAddresses.isEmpty() ? jvm(cpus) : gpu(gpuAddresses.get(0));
  }

  void giveBack(Device device) {
    if (cpusOfJvmDevices.containsKey(device)) {
      idleJvmDevices.add(device);
    }
  }

  /** Closes a lost device, so that the next task opens it afresh. */
  void retire(Device device) {
    gpus.values().remove(device);
    cpusOfJvmDevices.remove(device);
    device.close().onErrorComplete().subscribe();
  }

  private Device jvm(int cpus) {
    for (Device idle : List.copyOf(idleJvmDevices)) {
      if (Objects.equals(cpusOfJvmDevices.get(idle), cpus) && idleJvmDevices.remove(idle)) {
        return idle;
      }
    }
    Device device = open("jvm", DeviceOptions.defaults().withThreads(cpus));
    cpusOfJvmDevices.put(device, cpus);
    return device;
  }

  private Device gpu(String address) {
    try {
      return gpus.computeIfAbsent(idOf(address), id -> open(id, DeviceOptions.defaults()));
    } catch (DeviceException failure) {
      throw new DeviceUnavailableException(
          "Spark assigned GPU \"%s\" to this task, but it cannot be used. %s"
              .formatted(address, failure.getMessage()),
          failure);
    }
  }

  private static String idOf(String address) {
    String id = address.contains(":") ? address : "cuda:" + address;
    if (!id.matches("(cuda|opencl):\\d{1,4}")) {
      throw new DeviceUnavailableException(
          "The discovery script must give CUDA indices, such as 0, or ids such as opencl:0.");
    }
    return id;
  }

  private Device open(String id, DeviceOptions options) {
    return opener.apply(id, options).blockOptional().orElseThrow();
  }
}
