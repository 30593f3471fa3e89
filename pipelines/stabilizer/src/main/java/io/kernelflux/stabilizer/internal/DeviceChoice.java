package io.kernelflux.stabilizer.internal;

import static java.util.Comparator.comparing;

import io.kernelflux.Device;
import io.kernelflux.DeviceException;
import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceOptions;
import io.kernelflux.Devices;
import io.kernelflux.LoopStrategy;
import java.util.List;
import reactor.core.publisher.Mono;
import reactor.util.Loggers;

/** Chooses the device for one canonicalization. */
public record DeviceChoice(int rows, int qubits, LoopStrategy strategy, DeviceOptions limits) {
  private static final String JVM = "jvm";
  private static final List<DeviceInfo.Type> FASTEST_FIRST =
      List.of(DeviceInfo.Type.GPU, DeviceInfo.Type.JVM, DeviceInfo.Type.CPU);

  /** To load CUDA and compile the kernels. */
  private static final double GPU_START_SECONDS = 1.5;

  /** One thread adds a pivot to one letter; a dense state of 10,000 qubits takes 0.7 s. */
  private static final double SECONDS_PER_UPDATE = 0.7e-12;

  /** The working copy pads each row to a multiple of this many qubits. */
  private static final int TILE_QUBITS = 512;

  /** Bounds on the elimination's small buffers. */
  private static final long SCRATCH_BYTES_PER_ROW = 96;

  private static final long SCRATCH_BYTES_PER_QUBIT = 160;

  public Mono<Device> open() {
    return Devices.open(JVM, limits)
        .flatMap(
            jvm ->
                isSoonestOn(jvm.info())
                    ? Mono.just(jvm)
                    : jvm.close()
                        .then(Devices.discover())
                        .flatMap(found -> openFirst(candidates(found.devices()))))
        .doOnDiscard(Device.class, unwanted -> unwanted.close().subscribe());
  }

  boolean isSoonestOn(DeviceInfo jvm) {
    double updates = Math.min(rows, 2.0 * qubits) * rows * qubits;
    // Most machines have two threads on each core.
    double cores = Math.max(1, jvm.processors() / 2.0);
    return canRunOn(jvm) && updates * SECONDS_PER_UPDATE / cores < GPU_START_SECONDS;
  }

  List<String> candidates(List<DeviceInfo> devices) {
    return devices.stream()
        .filter(this::canRunOn)
        .sorted(comparing(device -> FASTEST_FIRST.indexOf(device.type())))
        .map(DeviceInfo::id)
        .toList();
  }

  /** An upper bound on what the job takes on a device. */
  long bytesNeeded() {
    long scratch = SCRATCH_BYTES_PER_ROW * rows + SCRATCH_BYTES_PER_QUBIT * paddedQubits();
    long packed = 2L * Long.BYTES * PackedRows.wordsFor(qubits) * rows;
    return packed + workingCopyBytes() + scratch;
  }

  Mono<Device> openFirst(List<String> ids) {
    if (ids.isEmpty()) {
      return Devices.open(JVM, limits);
    }
    return Devices.open(ids.get(0), limits)
        .onErrorResume(
            DeviceException.class,
            broken -> {
              Loggers.getLogger(DeviceChoice.class)
                  .warn("Passing over device \"{}\": {}", ids.get(0), broken.getMessage());
              return openFirst(ids.subList(1, ids.size()));
            });
  }

  private boolean canRunOn(DeviceInfo device) {
    return (strategy == LoopStrategy.AUTO || device.strategies().contains(strategy))
        && bytesNeeded() <= Math.min(device.memoryBytes(), limits.memoryLimit())
        && workingCopyBytes() < device.maxBufferBytes();
  }

  private long workingCopyBytes() {
    return 2 * paddedQubits() * rows / Byte.SIZE;
  }

  private long paddedQubits() {
    return (qubits + TILE_QUBITS - 1L) / TILE_QUBITS * TILE_QUBITS;
  }
}
