package io.kernelflux.benchmarks.workloads;

import static io.kernelflux.cli.workloads.Workload.await;

import io.kernelflux.cli.workloads.TensorWorkloads;
import io.kernelflux.tensor.ScalarType;
import io.kernelflux.tensor.Space;
import io.kernelflux.tensor.Symmetry;
import io.kernelflux.tensor.TensorCase;
import io.kernelflux.tensor.TensorOp;
import io.kernelflux.tensor.TensorSpace;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The built-in cases of {@code bench tensor}, and two that come in any size. */
final class TensorCases {
  private TensorCases() {}

  /**
   * {@code legs:D} permutes four U(1) legs, each of five sectors of degeneracy D. {@code compose:D}
   * squares a matrix of five blocks of that side.
   */
  static TensorCase named(String name) {
    String[] parts = name.split(":", 2);
    return switch (parts[0]) {
      case "legs" ->
          u1(name, 2, Integer.parseInt(parts[1]), TensorOp.permute(List.of(2, 0), List.of(3, 1)));
      case "compose" -> u1(name, 1, Integer.parseInt(parts[1]), TensorOp.compose());
      default ->
          await(TensorWorkloads.builtInCases()).stream()
              .filter(each -> each.name().equals(name))
              .findFirst()
              .orElseThrow(() -> new IllegalArgumentException("There is no case " + name + "."));
    };
  }

  private static TensorCase u1(String name, int legsPerSide, int degeneracy, TensorOp op) {
    Map<String, Integer> sectors =
        IntStream.rangeClosed(-2, 2)
            .boxed()
            .collect(Collectors.toMap(String::valueOf, charge -> degeneracy));
    List<Space> side = Collections.nCopies(legsPerSide, Space.of(Symmetry.U1, sectors));
    return new TensorCase(name, TensorSpace.of(Symmetry.U1, side, side), ScalarType.FLOAT64, op);
  }
}
