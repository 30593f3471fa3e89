package io.kernelflux.dec.internal.compile;

import static java.util.Objects.requireNonNull;

import io.kernelflux.dec.internal.graph.Graph;
import io.kernelflux.dec.internal.graph.Node;
import io.kernelflux.dec.internal.graph.Op;
import io.kernelflux.dec.internal.operators.Relation;
import io.kernelflux.dec.internal.operators.Space;
import io.kernelflux.dec.internal.operators.Stencil;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Decides which nodes are kept in a temporary. Every other node is computed wherever it is read:
 * once if its readers act entry by entry, but again for each neighbour that gathers it.
 */
final class Placement {
  /** Writing an entry and reading it back, in reads that hit a cache. */
  private static final double TEMPORARY_COST = 6;

  private static final int MAX_SITES = 24;

  /**
   * A flux up to this cost, such as that of advection and diffusion, is not stored for its
   * divergence, so that a transport equation is one launch with no temporary under every default.
   */
  private static final double CHEAP_FLUX = 5;

  /**
   * A place in a kernel at which a node is evaluated, so many times in all.
   *
   * @param via the kernel itself, or the neighbour of the parent site that it is
   */
  private record Site(@Nullable Site parent, Object via, double evaluations) {}

  private final Tables tables;
  private final Set<Node> kept = new HashSet<>();
  private final Map<Node, Double> costs = new HashMap<>();

  private Placement(Tables tables) {
    this.tables = tables;
  }

  static Set<Node> temporaries(List<Node> results, Tables tables, Target target) {
    Placement placement = new Placement(tables);
    List<Node> nodes = Graph.inOrder(results);
    nodes.forEach(placement::measure);
    placement.keepWhatIsDearToRepeat(nodes, results);
    return SizeLimit.enforce(nodes, placement.kept, tables, target);
  }

  /** The cost of one entry in cached reads, if whatever it gathers is in a buffer. */
  private void measure(Node node) {
    double cost = node.operands().stream().mapToDouble(this::cost).sum();
    if (node.op() instanceof Op.Keep || node.op() instanceof Op.Solve) {
      kept.add(node);
      cost = 1;
    } else if (node.op() instanceof Op.Input) {
      cost = 1;
    } else if (node.op() instanceof Op.Arithmetic arithmetic) {
      cost += arithmetic.cost();
    } else if (node.op() instanceof Op.Apply apply) {
      Stencil stencil = apply.stencil();
      int reads = stencil.isWeighted() ? 2 : 1;
      cost = stencil.relation().isIdentity() ? cost + 1 : reads * entriesPerRow(stencil);
    }
    costs.put(node, cost);
  }

  /** Readers come first, so that a node knows all its sites before it is decided. */
  private void keepWhatIsDearToRepeat(List<Node> nodes, List<Node> results) {
    Map<Node, Set<Site>> sites = new HashMap<>();
    for (Node result : results) {
      sites.put(
          result, new HashSet<>(Set.of(new Site(null, result.space(), rows(result.space())))));
    }
    List<Node> readersFirst = new ArrayList<>(nodes);
    Collections.reverse(readersFirst);
    for (Node node : readersFirst) {
      Set<Site> own = requireNonNull(sites.remove(node));
      if (!node.operands().isEmpty() && (kept.contains(node) || isDearToRepeat(node, own))) {
        kept.add(node);
        own = Set.of(new Site(null, node, rows(node.space())));
      }
      for (Node operand : node.operands()) {
        Set<Site> theirs = sites.computeIfAbsent(operand, first -> new HashSet<>());
        own.forEach(site -> theirs.addAll(sitesOfOperands(node, site)));
      }
    }
  }

  private boolean isDearToRepeat(Node node, Set<Site> sites) {
    double times = sites.stream().mapToDouble(Site::evaluations).sum() / rows(node.space());
    // A loop within a gather would multiply the widest rows, whatever the mean is.
    boolean nestsLoops =
        node.op() instanceof Op.Apply apply
            && apply.stencil().relation().fixedWidth() == 0
            && sites.stream().anyMatch(site -> site.parent() != null);
    return nestsLoops
        || sites.size() > MAX_SITES
        || (times - 1) * (cost(node) - 1) > TEMPORARY_COST;
  }

  private List<Site> sitesOfOperands(Node node, Site site) {
    if (node.op() instanceof Op.Reduce) {
      return List.of(new Site(null, node, rows(node.operand().space())));
    }
    if (!(node.op() instanceof Op.Apply apply) || apply.stencil().relation().isIdentity()) {
      return List.of(site);
    }
    Stencil stencil = apply.stencil();
    Relation relation = stencil.relation();
    if (stencil.isWhitneyDivergence() && cost(node.operand()) <= CHEAP_FLUX) {
      return List.of(new Site(site, relation, rows(relation.to())));
    }
    if (relation.fixedWidth() == 0) {
      return List.of(new Site(site, relation, site.evaluations() * entriesPerRow(stencil)));
    }
    return positions(stencil)
        .mapToObj(k -> new Site(site, List.of(relation, k), site.evaluations()))
        .toList();
  }

  /** The unrolled slots that it reads. */
  private IntStream positions(Stencil stencil) {
    IntStream all = IntStream.range(0, tables.shape(stencil.relation()).width());
    return stencil
        .asFaceSum()
        .map(sum -> all.filter(k -> sum.coefficients().get(k) != 0))
        .orElse(all);
  }

  private double entriesPerRow(Stencil stencil) {
    Shape shape = tables.shape(stencil.relation());
    return positions(stencil).count() + (double) shape.overflow() / shape.rows();
  }

  private double cost(Node node) {
    return requireNonNull(costs.get(node));
  }

  private double rows(Space space) {
    return tables.domain().length(space);
  }
}
