package io.kernelflux.stabilizer.internal.text;

import io.kernelflux.FileFormatException;
import io.kernelflux.stabilizer.internal.PackedRows;
import java.util.Locale;

/** A line and column of a source, both counted from 1, or 0 if it has none. */
public record Place(Source source, long line, long column) {
  public FileFormatException error(String problem) {
    return new FileFormatException(source.name(), line, column, problem);
  }

  /** Refuses something that is over the source's limit. */
  public void checkLimit(String what, long bytes) {
    if (bytes > source.maxBytes()) {
      throw error(
          String.format(
              Locale.ROOT,
              "%s takes at least %,d bytes, but the limit is %,d.",
              what,
              bytes,
              source.maxBytes()));
    }
  }

  /** A tableau of no rows, or a refusal here of a width at which one row would be refused. */
  public PackedRows allocateNone(int qubits) {
    return allocate(1, qubits).first(0);
  }

  /** Allocates rows of identity, or refuses their shape here. */
  public PackedRows allocate(int rows, int qubits) {
    checkLimit("the tableau", SizeLimits.bytes(rows, qubits));
    try {
      return SizeLimits.allocate(rows, qubits);
    } catch (IllegalArgumentException refusal) {
      throw error("this shape cannot be read. " + refusal.getMessage());
    }
  }
}
