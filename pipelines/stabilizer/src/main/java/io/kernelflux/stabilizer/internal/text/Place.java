package io.kernelflux.stabilizer.internal.text;

import io.kernelflux.stabilizer.TableauFormatException;

/** A line and column of a source, both counted from 1. */
record Place(String source, long line, long column) {
  TableauFormatException error(String problem) {
    return new TableauFormatException(source, line, column, problem);
  }
}
