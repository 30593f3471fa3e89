package io.kernelflux.dec.internal.compile;

import io.kernelflux.Kernel;
import io.kernelflux.dec.Explanation;
import io.kernelflux.dec.internal.graph.Op;
import java.util.List;
import java.util.Optional;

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
      Kernel kernel, int rows, List<Argument> arguments, Explanation.Step explanation)
      implements Step {}

  /**
   * A linear solve.
   *
   * @param matrix multiplies its one input into its one output
   * @param transposed likewise, unless the matrix is symmetric
   */
  public record Solve(
      Op.Solve.Method method,
      Gather matrix,
      Optional<Gather> transposed,
      int rows,
      Argument right,
      Argument preconditioner,
      Argument.Temporary solution,
      String formula)
      implements Step {
    @Override
    public List<Argument> arguments() {
      return List.of(right, preconditioner, solution);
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
