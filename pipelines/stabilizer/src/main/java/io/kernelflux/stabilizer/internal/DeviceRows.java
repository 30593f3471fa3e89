package io.kernelflux.stabilizer.internal;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.DeviceValue;
import io.kernelflux.ElementType;
import io.kernelflux.Job;
import java.util.List;
import java.util.function.Supplier;

/**
 * {@link PackedRows} in a device's memory, and the steps that move them. Host rows never change, so
 * none are copied.
 */
public record DeviceRows(int qubits, DeviceBuffer<long[]> words, DeviceBuffer<int[]> phases)
    implements DeviceValue {
  /** A copy that outlives the job. */
  public static DeviceRows upload(Job job, PackedRows host) {
    requireRows(host);
    return new DeviceRows(
        host.qubits(),
        job.uploadWithoutCopy(ElementType.LONG, host.words()),
        job.uploadWithoutCopy(ElementType.INT, host.phases()));
  }

  /** A copy that ends with the job. */
  public static DeviceRows scratchCopy(Job job, PackedRows host) {
    requireRows(host);
    DeviceRows copy = scratch(job, host.rows(), host.qubits());
    copy.write(job, host);
    return copy;
  }

  /** Undefined rows that end with the job. */
  public static DeviceRows scratch(Job job, int rows, int qubits) {
    return new DeviceRows(
        qubits,
        job.scratchUninitialized(ElementType.LONG, 2L * rows * PackedRows.wordsFor(qubits)),
        job.scratchUninitialized(ElementType.INT, rows));
  }

  public static DeviceMemoryException tooLarge(int rows, int qubits, DeviceMemoryException cause) {
    if (cause.getCause() instanceof DeviceMemoryException) {
      return cause; // It names a tableau already.
    }
    return new DeviceMemoryException(
        subject(rows, qubits) + " does not fit. " + cause.getMessage(), cause);
  }

  /** What an error for a lack of memory calls a tableau. */
  public static String subject(int rows, int qubits) {
    return "A tableau of " + rows + " rows and " + qubits + " qubits";
  }

  public static long bytes(PackedRows host) {
    return (long) host.words().length * Long.BYTES + (long) host.rows() * Integer.BYTES;
  }

  @Override
  public List<DeviceBuffer<?>> buffers() {
    return List.of(words, phases);
  }

  public int rows() {
    return (int) phases.length();
  }

  /** The words that the x bits of one row take; its z bits take as many. */
  public int sideWords() {
    return PackedRows.wordsFor(qubits);
  }

  public void write(Job job, PackedRows host) {
    if (host.rows() != rows() || host.qubits() != qubits) {
      throw new IllegalArgumentException(
          "A tableau of %d rows and %d qubits cannot be overwritten with one of %d and %d."
              .formatted(rows(), qubits, host.rows(), host.qubits()));
    }
    job.writeWithoutCopy(words, 0, host.words());
    job.writeWithoutCopy(phases, 0, host.phases());
  }

  public Supplier<PackedRows> read(Job job) {
    Supplier<int[]> hostPhases = job.read(phases, 0, rows());
    Supplier<long[]> hostWords = job.read(words, 0, (int) words.length());
    return () -> new PackedRows(qubits, hostWords.get(), hostPhases.get());
  }

  private static void requireRows(PackedRows host) {
    if (host.rows() == 0) {
      throw new IllegalArgumentException("A tableau on a device needs a row, but this has none.");
    }
  }
}
