package io.kernelflux;

import java.util.List;

/**
 * What a device is and what it can do.
 *
 * @param id what {@link Devices#open(String)} takes, such as {@code jvm} or {@code cuda:0}
 * @param name the hardware's own name
 * @param type the kind of processor
 * @param processors how many groups truly run side by side: threads, cores or multiprocessors
 * @param memoryBytes the most memory that buffers may take together
 * @param maxBufferBytes the most memory that one buffer may take
 * @param strategies the loop strategies that it runs
 */
public record DeviceInfo(
    String id,
    String name,
    Type type,
    int processors,
    long memoryBytes,
    long maxBufferBytes,
    List<LoopStrategy> strategies) {

  /** The kind of processor behind a device. */
  public enum Type {
    /** Threads of this JVM. */
    JVM,
    /** The host's cores, behind a native driver. */
    CPU,
    /** A graphics processor or another accelerator. */
    GPU
  }

  public DeviceInfo {
    strategies = List.copyOf(strategies);
  }
}
