package io.kernelflux.dec.internal.linear;

import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.internal.graph.Lowering;
import io.kernelflux.dec.internal.graph.Node;
import io.kernelflux.dec.internal.graph.Value.Form;
import io.kernelflux.dec.internal.operators.DiagonalStar;
import io.kernelflux.dec.internal.operators.Factor;
import io.kernelflux.dec.internal.operators.Space;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Linear equations in the form in which they are symmetric, if they can be. It needs no mesh.
 *
 * <p>An equation between primal forms is multiplied by their star, the <em>test</em>. A dual
 * unknown is the star of a primal one, the <em>trial</em>. Both cancel inverse stars, which are
 * dense. On cells the roles are the other way round, so that the unknown is always a function's
 * values there.
 */
public final class WeakForm {
  /** A block's equation, its inflows, and the operators on either side, as sums of chains. */
  record Row(
      Block block,
      Map<Chain, Double> terms,
      List<Map<Chain, Double>> inflows,
      List<Link> test,
      List<Link> trial) {}

  final List<Row> rows = new ArrayList<>();

  private final Lowering lowering;
  private final List<Block> blocks;
  private final int n;

  public WeakForm(Lowering lowering, int meshDimension, List<Block> blocks) {
    this.lowering = lowering;
    this.blocks = blocks;
    this.n = meshDimension;
    for (Block block : blocks) {
      List<Link> test = test(block.linear().type());
      List<Map<Chain, Double>> inflows =
          block.inflows().stream().map(inflow -> terms(inflow.linear(), List.of())).toList();
      rows.add(new Row(block, terms(block.linear().node(), test), inflows, test, trial(block)));
    }
  }

  /** The unknowns whose trial is a form. */
  public static Node unknownsOf(Lowering lowering, int n, Form x) {
    FieldType type = x.type();
    if (type.isVector() || type == FieldType.DUAL0 || (type.isPrimal() && type.degree() < n)) {
      return x.node();
    }
    return type.isPrimal()
        ? lowering.graph().apply(lowering.star(n), x.node())
        : lowering.inverseStar(n - type.degree(), x.node());
  }

  /** The nodes whose values it needs to be assembled. */
  public List<Node> coefficients() {
    return Matrices.coefficientsOf(
        rows.stream()
            .flatMap(row -> Stream.concat(Stream.of(row.terms()), row.inflows().stream()))
            .flatMap(terms -> terms.keySet().stream()));
  }

  /** Whether every unknown is a value at each vertex or cell. */
  boolean isScalar() {
    return blocks.stream()
        .map(block -> block.unknown().type())
        .allMatch(type -> !type.isVector() && type.degree() % n == 0);
  }

  /** Multiplies by the volume that each value of a scalar block stands for. */
  Link volumes(Space space) {
    return new Link.Geometric(space.dimension() == 0 ? lowering.star(0) : cellVolumes());
  }

  private Map<Chain, Double> terms(@Nullable Node linear, List<Link> test) {
    Map<Chain, Double> terms = new LinkedHashMap<>();
    if (linear != null) {
      List<Node> unknowns = blocks.stream().map(block -> block.unknown().node()).toList();
      Chain.termsOf(lowering.graph(), linear, unknowns)
          .forEach(
              (chain, c) ->
                  terms.merge(
                      chain.over(trial(blocks.get(chain.unknown()))).under(test), c, Double::sum));
    }
    terms.values().removeIf(coefficient -> coefficient == 0);
    return terms;
  }

  private List<Link> test(FieldType type) {
    if (type == FieldType.DUAL0) {
      return List.of(new Link.Geometric(cellVolumes()));
    }
    return !type.isVector() && type.isPrimal() && type.degree() < n
        ? List.of(new Link.Geometric(lowering.star(type.degree())))
        : List.of();
  }

  /** The trial of a type is the test of its star. */
  private List<Link> trial(Block block) {
    FieldType type = block.unknown().type();
    if (type.isVector()) {
      return List.of();
    }
    int degree = n - type.degree();
    return test(type.isPrimal() ? FieldType.dual(degree) : FieldType.primal(degree));
  }

  private Factor cellVolumes() {
    return new DiagonalStar(n, ((DiagonalStar) lowering.star(n)).dual(), true);
  }
}
