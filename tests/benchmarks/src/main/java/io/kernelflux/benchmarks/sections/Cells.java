package io.kernelflux.benchmarks.sections;

import io.kernelflux.benchmarks.report.Numbers;
import io.kernelflux.benchmarks.results.Measured;
import io.kernelflux.benchmarks.results.Series;
import io.kernelflux.benchmarks.suite.Place;
import java.util.List;
import java.util.function.Function;

/** Short ways to a table's cells and a target's figures. */
final class Cells {
  static final List<Place> PLACES = List.of(Place.values());
  static final List<String> PLACE_LABELS = each(PLACES, Place::label);

  private Cells() {}

  static <T, R> List<R> each(List<T> values, Function<T, R> cell) {
    return values.stream().map(cell).toList();
  }

  /** An entry's series on each kind of device. */
  static List<Series> everywhere(Measured.Rounds rounds, Object entry) {
    return each(PLACES, place -> rounds.get(place.entry(entry)));
  }

  static String qubits(int count) {
    return Numbers.whole(count) + " qubits";
  }
}
