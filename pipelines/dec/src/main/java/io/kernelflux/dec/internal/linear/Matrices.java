package io.kernelflux.dec.internal.linear;

import static java.util.Objects.requireNonNull;

import io.kernelflux.dec.internal.graph.Graph;
import io.kernelflux.dec.internal.graph.Node;
import io.kernelflux.dec.internal.operators.CellStars;
import io.kernelflux.dec.internal.operators.Domain;
import io.kernelflux.dec.internal.operators.Space;
import io.kernelflux.dec.internal.operators.Stencil;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Multiplies chains out on one mesh, given the values of their coefficients. */
public record Matrices(Domain domain, Map<Node, double[]> coefficients) {
  /** The nodes whose values {@link #of} needs. */
  public static List<Node> coefficientsOf(Graph graph, Node linear, Node unknown) {
    return coefficientsOf(Chain.termsOf(graph, linear, List.of(unknown)).keySet().stream());
  }

  static List<Node> coefficientsOf(Stream<Chain> chains) {
    return chains
        .flatMap(chain -> chain.links().stream())
        .flatMap(link -> link.coefficient().stream())
        .distinct()
        .toList();
  }

  /** The matrix of a node that is linear in an unknown, unless that is dense. */
  public SparseMatrix of(Graph graph, Node linear, Node unknown) {
    int columns = domain.length(unknown.space());
    SparseMatrix sum = SparseMatrix.zero(domain.length(linear.space()), columns);
    for (Map.Entry<Chain, Double> term :
        Chain.termsOf(graph, linear, List.of(unknown)).entrySet()) {
      if (term.getKey().firstInverse() >= 0) {
        throw new IllegalArgumentException(
            "The expression's matrix is dense, since it has a total, a mean or the inverse of a star"
                + " that is not diagonal. Export star(...) of it and the star itself, or use the"
                + " diagonal star.");
      }
      sum = sum.plus(product(term.getKey().links(), columns).times(term.getValue()));
    }
    return sum;
  }

  /** Of links on so many values. An inverse is taken for that of its matrix's diagonal. */
  SparseMatrix product(List<Link> links, int columns) {
    SparseMatrix product = null;
    for (int i = links.size() - 1; i >= 0; i--) {
      Link link = links.get(i);
      if (!link.equals(new Link.Inverse(Optional.empty()))) {
        SparseMatrix factor = of(link);
        product = product == null ? factor : factor.times(product);
      }
    }
    return product == null ? SparseMatrix.identity(columns) : product;
  }

  /** The values of a multiple of a node whose own are known. */
  public double[] multiple(Node node) {
    double[] values = values(node.unscaled());
    double factor = node.scale();
    return factor == 1 ? values : Vectors.of(values.length, i -> factor * values[i]);
  }

  double[] values(Node coefficient) {
    return requireNonNull(coefficients.get(coefficient));
  }

  private SparseMatrix of(Link link) {
    if (link instanceof Link.Geometric geometric) {
      return SparseMatrix.of(Stencil.of(geometric.factor()), domain);
    } else if (link instanceof Link.Weights weights) {
      return SparseMatrix.diagonal(values(weights.weights()));
    } else if (link instanceof Link.CellStar star) {
      int n = domain.length(Space.simplices(star.k()));
      return SparseMatrix.of(CellStars.star(domain, star.k(), values(star.weights())), n, n);
    } else if (link instanceof Link.CellStiffness stiffness) {
      int n = domain.length(Space.VERTICES);
      return SparseMatrix.of(CellStars.stiffness(domain, values(stiffness.weights())), n, n);
    } else if (link instanceof Link.Ones ones) {
      return SparseMatrix.ones(domain.length(ones.rows()), domain.length(ones.columns()));
    }
    Stencil matrix = ((Link.Inverse) link).matrix().orElseThrow();
    return SparseMatrix.diagonal(
        Vectors.inverseMagnitudes(SparseMatrix.of(matrix, domain).diagonal()));
  }
}
