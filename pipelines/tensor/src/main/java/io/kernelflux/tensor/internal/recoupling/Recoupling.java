package io.kernelflux.tensor.internal.recoupling;

import io.kernelflux.tensor.internal.Ints;
import java.util.Collections;
import java.util.List;

/**
 * What a route does to one factor's trees of given uncoupled sectors.
 *
 * @param sources the paths of the matrix's columns, sorted
 * @param targets the paths of its rows, sorted
 */
record Recoupling(List<Ints> sources, List<Ints> targets, Matrix matrix) {
  int column(Ints path) {
    return Collections.binarySearch(sources, path);
  }

  int row(Ints path) {
    return Collections.binarySearch(targets, path);
  }

  long bytes() {
    return 200 + matrix.bytes() + 2L * sources.size() * (48 + 4L * sources.get(0).length());
  }
}
