package io.kernelflux.stabilizer.internal.text;

import io.kernelflux.FileFormatException;

/** A line and column of a source, both counted from 1, or 0 if it has none. */
public record Place(String source, long line, long column) {
  public FileFormatException error(String problem) {
    return new FileFormatException(source, line, column, problem);
  }
}
