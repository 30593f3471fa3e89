package io.kernelflux.dec.internal.graph;

import static io.kernelflux.dec.FieldType.PRIMAL0;

import io.kernelflux.dec.internal.graph.Value.Form;
import io.kernelflux.dec.internal.operators.CofaceSum;
import io.kernelflux.dec.internal.operators.FaceSum;
import io.kernelflux.dec.internal.operators.Jacobi;
import io.kernelflux.dec.internal.operators.PieceMaps;
import io.kernelflux.dec.internal.operators.Space;
import io.kernelflux.dec.internal.operators.Stencil;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Inverts the Laplacian of primal 0-forms. That is -M^-1 K, where M is the star of 0-forms and K =
 * d' star d is symmetric under every star, so conjugate gradients solve K x = -M f.
 *
 * <p>On a piece of the mesh with no fixed vertex K is singular. There f loses its mean, one vertex
 * is held at 0, and the solution loses its mean afterwards. Unlike iterating on the singular
 * system, that converges whatever the rounding.
 */
record Poisson(Calculus calculus) {
  /** The arguments are the source and, if given, the mask of fixed vertices and their values. */
  Form solve(List<Form> arguments) {
    Undefined.unless(arguments.stream().allMatch(argument -> argument.type() == PRIMAL0));
    Graph graph = calculus.graph;
    Node source = arguments.get(0).node();
    if (arguments.size() < 3) {
      Node fixed = arguments.size() == 1 ? null : arguments.get(1).node();
      return calculus.result(PRIMAL0, withZeros(source, fixed));
    }
    Node fixed = arguments.get(1).node();
    Node given = graph.unless(graph.unless(fixed, ones()), arguments.get(2).node());
    Node rest = graph.subtract(source, calculus.laplacian(new Form(PRIMAL0, given)).node());
    return calculus.result(PRIMAL0, graph.add(given, withZeros(rest, fixed)));
  }

  private Node withZeros(Node source, @Nullable Node fixed) {
    Graph graph = calculus.graph;
    Stencil stiffness =
        Stencil.of(new CofaceSum(0), calculus.primalStar(1), FaceSum.derivative(1, calculus.n));
    Node held = graph.apply(new PieceMaps.Anchor(), ones());
    Node fixedInPiece = null;
    if (fixed != null) {
      Node size = graph.compute(Op.Arithmetic.ABS, fixed);
      fixedInPiece = pieceSum(size);
      held = graph.add(size, graph.unless(graph.apply(PieceMaps.SPREAD, fixedInPiece), held));
    }
    Node load = graph.apply(calculus.diagonalStar(0, false), centred(source, fixedInPiece));
    Node solution =
        graph.solve(
            new Op.Solve(stiffness, Optional.empty()),
            graph.unless(held, graph.scale(-1, load)),
            graph.unless(held, graph.apply(new Jacobi(stiffness), ones())));
    return centred(solution, fixedInPiece);
  }

  /** Less its mean, on each piece that has no fixed vertex. */
  private Node centred(Node x, @Nullable Node fixedInPiece) {
    Graph graph = calculus.graph;
    Node mean = pieceSum(graph.apply(new PieceMaps.Share(calculus.diagonalStar(0, false)), x));
    Node removed = fixedInPiece == null ? mean : graph.unless(fixedInPiece, mean);
    return graph.subtract(x, graph.apply(PieceMaps.SPREAD, removed));
  }

  private Node pieceSum(Node x) {
    Graph graph = calculus.graph;
    Node ofPatches = graph.keep(graph.apply(PieceMaps.PATCH_SUM, x));
    return graph.keep(graph.apply(PieceMaps.PIECE_SUM, ofPatches));
  }

  private Node ones() {
    return calculus.graph.constant(1, Space.VERTICES);
  }
}
