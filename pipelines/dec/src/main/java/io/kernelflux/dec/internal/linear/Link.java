package io.kernelflux.dec.internal.linear;

import io.kernelflux.dec.internal.graph.Node;
import io.kernelflux.dec.internal.operators.DiagonalStar;
import io.kernelflux.dec.internal.operators.Factor;
import io.kernelflux.dec.internal.operators.Space;
import io.kernelflux.dec.internal.operators.Stencil;
import java.util.Optional;

/** One linear operator of a {@link Chain}. */
sealed interface Link {
  /** One that depends only on the mesh. */
  record Geometric(Factor factor) implements Link {}

  /** Multiplies each entry by that of a node. */
  record Weights(Node weights) implements Link {}

  /** Whitney's star of k-forms, with a coefficient for each cell. */
  record CellStar(int k, Node weights) implements Link {}

  /** The product d' star d on primal 0-forms, with a coefficient for each cell. */
  record CellStiffness(Node weights) implements Link {}

  /** Gives each entry of one space the sum over another. One of them has a single entry. */
  record Ones(Space rows, Space columns) implements Link {}

  /**
   * The inverse of a matrix, or else the identity. Either stands where a product would be dense, so
   * its result becomes a further unknown.
   */
  record Inverse(Optional<Stencil> matrix) implements Link {}

  /** The node whose values it needs. */
  default Optional<Node> coefficient() {
    if (this instanceof Weights link) {
      return Optional.of(link.weights());
    }
    if (this instanceof CellStar link) {
      return Optional.of(link.weights());
    }
    return this instanceof CellStiffness link ? Optional.of(link.weights()) : Optional.empty();
  }

  default boolean isDiagonal() {
    return this instanceof Weights
        || (this instanceof Geometric link && link.factor().relation().isIdentity());
  }

  /** Whether this times the other is the identity. */
  default boolean undoes(Link other) {
    if (this instanceof Geometric one && other instanceof Geometric two) {
      return one.factor() instanceof DiagonalStar star
          && two.factor().equals(new DiagonalStar(star.k(), star.dual(), !star.inverse()));
    }
    return this instanceof Geometric link
        ? other.equals(new Inverse(Optional.of(Stencil.of(link.factor()))))
        : other instanceof Geometric && other.undoes(this);
  }
}
