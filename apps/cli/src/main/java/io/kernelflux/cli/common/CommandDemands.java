package io.kernelflux.cli.common;

import io.kernelflux.Demand;
import io.kernelflux.dec.Expression;
import io.kernelflux.dec.Mesh;
import io.kernelflux.stabilizer.CanonicalOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** What the commands' jobs ask of a device, for {@code auto}. The speeds are one Zen 3 core's. */
public final class CommandDemands {
  /** To evaluate an expression such as advection-diffusion on one cell. */
  private static final double CORE_SECONDS_PER_CELL = 6e-9;

  private static final Pattern SOLVE = Pattern.compile("\\bpoisson\\b");

  /** Multigrid takes some 25 iterations on any mesh, and each costs a few evaluations. */
  private static final int EVALUATIONS_PER_SOLVE = 100;

  private static final int LAUNCHES_PER_SOLVE = 1000;

  /** A mesh's tables and a few fields. */
  private static final double BYTES_PER_CELL = 200;

  /** In BLAS. */
  private static final double CORE_SECONDS_PER_MULTIPLY_ADD = 5e-11;

  /** The binary format is the densest for a random state. */
  private static final int LETTERS_PER_BYTE = 4;

  private CommandDemands() {}

  /**
   * The expressions, evaluated together so many times. A solver keeps its scalars in {@code double}
   * at either precision.
   */
  public static Demand ofFields(Mesh mesh, List<Expression> expressions, double times) {
    return ofMesh(mesh, times, times * SOLVE.matcher(expressions.toString()).results().count());
  }

  /** So many linear solves on a mesh. */
  public static Demand ofSolves(Mesh mesh, double solves) {
    return ofMesh(mesh, 1, solves);
  }

  private static Demand ofMesh(Mesh mesh, double evaluations, double solves) {
    int cells = mesh.count(mesh.dimension());
    return Demand.ofLaunches(
            (evaluations + solves * EVALUATIONS_PER_SOLVE) * cells * CORE_SECONDS_PER_CELL,
            evaluations + solves * LAUNCHES_PER_SOLVE)
        .transferring(cells * BYTES_PER_CELL)
        .needingDouble();
  }

  /** Takes the operands for matrices, of which the smaller is square. Coefficients are double. */
  public static Demand ofProduct(long elementsOfA, long elementsOfB) {
    double multiplyAdds =
        Math.max(elementsOfA, elementsOfB) * Math.sqrt((double) Math.min(elementsOfA, elementsOfB));
    return Demand.ofLaunches(multiplyAdds * CORE_SECONDS_PER_MULTIPLY_ADD, 1)
        .transferring(2.0 * Double.BYTES * (elementsOfA + elementsOfB))
        .needingDouble();
  }

  /** A pass over a tensor takes a core no longer than moving it to a GPU and back. */
  public static Demand ofOnePass() {
    return Demand.of(0, 0);
  }

  /** Judges tableaux by the size of their files, and so overrates text and underrates circuits. */
  public static Demand ofFiles(List<Path> files) {
    Demand all = Demand.of(0, 0);
    for (Path file : files) {
      int side = (int) Math.sqrt((double) LETTERS_PER_BYTE * file.toFile().length());
      all = all.then(CanonicalOptions.defaults().demandOf(side, side));
    }
    return all;
  }
}
