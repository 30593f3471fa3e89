package io.kernelflux.stabilizer.internal.text;

import io.kernelflux.FileFormatException;

/** A line and column of a source, both counted from 1. */
record Place(String source, long line, long column) {
  FileFormatException error(String problem) {
    return new FileFormatException(source, line, column, problem);
  }
}
