package io.kernelflux.dec.internal.graph;

import static io.kernelflux.dec.FieldType.DUAL0;
import static io.kernelflux.dec.FieldType.PRIMAL0;

import io.kernelflux.dec.internal.graph.Value.Form;
import io.kernelflux.dec.internal.operators.Pieces;

/** Means over each connected piece of a mesh, by volume. */
record Means(Calculus calculus, Transfers transfers) {
  /** The constant function, or the constant density, with the same integral over each piece. */
  Form mean(Form x) {
    Undefined.unless(!x.type().isVector() && x.degree() % calculus.n == 0);
    if (x.type() == PRIMAL0) {
      return calculus.result(PRIMAL0, spread(ofPieces(x.node())));
    }
    if (x.type() == DUAL0) {
      Node values = transfers.density(calculus.n, calculus.star(x).node());
      return calculus.result(DUAL0, transfers.cornerMean(calculus.n, spread(ofPieces(values))));
    }
    return calculus.star(mean(calculus.star(x)));
  }

  /** The mean of a primal 0-form, for each piece. */
  Node ofPieces(Node x) {
    return sums(calculus.graph.apply(Pieces.share(calculus.dual), x));
  }

  /** The sum over each piece's vertices. */
  Node sums(Node x) {
    Graph graph = calculus.graph;
    Node ofPatches = graph.keep(graph.apply(Pieces.PATCH_SUM, x));
    return graph.keep(graph.apply(Pieces.PIECE_SUM, ofPatches));
  }

  /** Gives each vertex the value of its piece. */
  Node spread(Node ofPieces) {
    return calculus.graph.apply(Pieces.SPREAD, ofPieces);
  }
}
