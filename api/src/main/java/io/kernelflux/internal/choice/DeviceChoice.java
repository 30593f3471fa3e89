package io.kernelflux.internal.choice;

import static java.util.Comparator.comparing;

import io.kernelflux.Demand;
import io.kernelflux.Device;
import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceOptions;
import io.kernelflux.LoopStrategy;
import io.kernelflux.internal.device.Discovery;
import io.kernelflux.internal.device.Discovery.Found;
import io.kernelflux.internal.jvm.JvmDriver;
import java.util.List;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;

/** Chooses the device that will end a job soonest, start-up included. */
public record DeviceChoice(Demand demand, DeviceOptions limits) {
  /** An estimate, for loading CUDA and compiling a few kernels. */
  private static final double GPU_START_SECONDS = 1.5;

  /** A driver for the CPU has the JVM device's cores, starts later, and is slower at most work. */
  private static final List<DeviceInfo.Type> FASTEST_FIRST =
      List.of(DeviceInfo.Type.GPU, DeviceInfo.Type.JVM, DeviceInfo.Type.CPU);

  /** If no device suits the job it opens the JVM device, whose error will say what is lacking. */
  public Mono<Device> open() {
    return Discovery.openFirst(
        () -> rank(JvmDriver.describe(limits), Discovery::find, Gate.configured()), limits);
  }

  /** Blocking. The ids of the devices to share the job, if it is many small ones. Never empty. */
  public List<String> pool() {
    return pool(JvmDriver.describe(limits), Discovery::find, Gate.configured());
  }

  /** Whether it is not worth loading a driver to see what else there is. */
  public boolean staysOnJvm() {
    return isSoonestOn(JvmDriver.describe(limits));
  }

  /** The ids of the devices that can run the job, best first. */
  List<String> rank(DeviceInfo jvm, Supplier<List<Found>> loadDrivers, Gate gate) {
    List<Found> able = able(jvm, loadDrivers);
    gate.passOver(able.stream().takeWhile(device -> !gate.admits(device)));
    return able.stream().filter(gate::admits).map(device -> device.info().id()).toList();
  }

  /**
   * OpenCL's CPU devices would compete with the JVM for the cores, and it lists CUDA's GPUs again.
   */
  List<String> pool(DeviceInfo jvm, Supplier<List<Found>> loadDrivers, Gate gate) {
    List<Found> able = able(jvm, loadDrivers);
    boolean hasCuda =
        able.stream()
            .anyMatch(device -> device.info().id().startsWith("cuda") && gate.admits(device));
    List<Found> wanted =
        able.stream()
            .filter(device -> device.info().type() != DeviceInfo.Type.CPU)
            .filter(device -> !hasCuda || !device.info().id().startsWith("opencl"))
            .toList();
    gate.passOver(wanted.stream().filter(device -> !gate.admits(device)));
    List<String> ids =
        wanted.stream().filter(gate::admits).map(device -> device.info().id()).toList();
    return ids.isEmpty() ? List.of(jvm.id()) : ids;
  }

  private List<Found> able(DeviceInfo jvm, Supplier<List<Found>> loadDrivers) {
    if (isSoonestOn(jvm)) {
      return List.of(new Found(jvm, true, ""));
    }
    return loadDrivers.get().stream()
        .filter(found -> (found.hasDouble() || !demand.needsDouble()) && canRunOn(found.info()))
        .sorted(comparing(found -> FASTEST_FIRST.indexOf(found.info().type())))
        .toList();
  }

  private boolean isSoonestOn(DeviceInfo jvm) {
    // Most machines have two threads on each core.
    double cores = Math.max(1, jvm.processors() / 2.0);
    return canRunOn(jvm) && demand.coreSeconds() / cores < GPU_START_SECONDS + demand.gpuSeconds();
  }

  private boolean canRunOn(DeviceInfo device) {
    LoopStrategy strategy = demand.strategy();
    return (strategy == LoopStrategy.AUTO || device.strategies().contains(strategy))
        && demand.bytes() <= Math.min(device.memoryBytes(), limits.memoryLimit())
        && demand.largestBuffer() < device.maxBufferBytes();
  }
}
