package io.kernelflux.dec.internal.compile;

import io.kernelflux.Kernel;
import io.kernelflux.dec.Explanation;
import io.kernelflux.dec.internal.graph.Op;
import io.kernelflux.dec.internal.linear.LinearSystem;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The steps that compute some results on one mesh. Immutable, and tied to no buffers.
 *
 * @param bufferOf for each temporary, its buffer. Those that are never live together share one
 * @param bufferLengths for each buffer
 */
public record Plan(
    Target target, List<Step> steps, List<Integer> bufferOf, List<Integer> bufferLengths) {

  /** A launch or a loop. */
  public sealed interface Step {
    List<Argument> arguments();
  }

  /** One generated kernel. */
  public record Gather(
      Kernel kernel, int indices, List<Argument> arguments, Explanation.Step explanation)
      implements Step {}

  /**
   * A linear solve.
   *
   * @param held the mask of the rows to leave out
   * @param over what its rows are, for an explanation
   */
  public record Solve(
      Op.Solve.Method method,
      LinearSystem system,
      Argument right,
      Optional<Argument> held,
      Argument.Temporary solution,
      String formula,
      String over)
      implements Step {
    @Override
    public List<Argument> arguments() {
      return Stream.concat(Stream.of(right, solution), held.stream()).toList();
    }
  }

  public int solves() {
    int solves = 0;
    for (Step step : steps) {
      solves += step instanceof Solve ? 1 : 0;
    }
    return solves;
  }
}
