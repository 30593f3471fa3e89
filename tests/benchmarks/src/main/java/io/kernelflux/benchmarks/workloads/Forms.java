package io.kernelflux.benchmarks.workloads;

import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.DeviceTableau;
import io.kernelflux.stabilizer.Form;
import java.util.function.Function;
import java.util.stream.IntStream;
import reactor.core.publisher.Mono;

/** The canonical forms, and what is read off them. */
final class Forms {
  private Forms() {}

  static Function<DeviceTableau, Mono<?>> named(String name) {
    return switch (name) {
      case "entropy" ->
          tableau -> tableau.entropy(IntStream.range(0, tableau.qubits() / 2).toArray());
      case "entropies" -> DeviceTableau::entropies;
      case "check" -> DeviceTableau::check;
      default ->
          tableau -> tableau.canonicalize(CanonicalOptions.defaults().withForm(Form.valueOf(name)));
    };
  }
}
