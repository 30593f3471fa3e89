package io.kernelflux.dec.internal.compile;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.kernelflux.Kernel;
import io.kernelflux.dec.Explanation;
import io.kernelflux.dec.internal.graph.Graph;
import io.kernelflux.dec.internal.graph.Materials;
import io.kernelflux.dec.internal.graph.Node;
import io.kernelflux.dec.internal.graph.Op;
import io.kernelflux.dec.internal.operators.Space;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.StringJoiner;

/**
 * Compiles a graph for one mesh: {@link Factoring}, {@link Folding} and {@link Placement} decide
 * what is stored, and then each store gets a kernel, shared with others where that is possible.
 */
public final class Planner {
  private static final int MAX_STORES = 8;

  private static final Cache<List<Object>, Kernel> KERNELS =
      Caffeine.newBuilder().maximumSize(512).executor(Runnable::run).build();

  private final Tables tables;
  private final Target target;
  private final Map<Node, Argument.Temporary> temporaries = new LinkedHashMap<>();
  private final Formulas formulas = new Formulas();
  private final List<Plan.Step> steps = new ArrayList<>();

  private Planner(Tables tables, Target target) {
    this.tables = tables;
    this.target = target;
  }

  /** Each result goes to the output slot of its index. */
  public static Plan plan(
      Graph graph, List<Result> results, Tables tables, Target target, boolean fusion) {
    List<Node> nodes = Materials.expand(graph, results.stream().map(Result::node).toList());
    if (fusion) {
      nodes = new Folding(tables.domain(), target).of(graph, Factoring.of(graph, nodes));
    }
    // An output is a buffer already.
    Set<Node> shared = Graph.shared(nodes);
    nodes =
        nodes.stream()
            .map(
                each ->
                    each.op() instanceof Op.Keep && !shared.contains(each) ? each.operand() : each)
            .toList();
    Planner planner = new Planner(tables, target);
    planner.fillTemporaries(nodes, fusion);
    planner.fillOutputs(nodes, results);
    List<Integer> lengths =
        planner.temporaries.keySet().stream().map(each -> planner.rows(each.space())).toList();
    return Buffers.assign(target, List.copyOf(planner.steps), lengths);
  }

  private void fillTemporaries(List<Node> results, boolean fusion) {
    Set<Node> kept = Placement.temporaries(results, tables, target);
    Graph.inOrder(results).stream()
        .filter(kept::contains)
        .forEach(node -> temporaries.put(node, new Argument.Temporary(temporaries.size())));
    temporaries.forEach((node, temporary) -> formulas.name(node, "t" + temporary.number()));
    List<Store> together = new ArrayList<>();
    temporaries.forEach(
        (node, temporary) -> {
          if (!fusion || !canJoin(node, together)) {
            addKernels(together);
            together.clear();
          }
          if (node.op() instanceof Op.Solve solve) {
            steps.add(solveStep(node, solve, temporary));
          } else {
            together.add(new Store(node, temporary, formulas.of(node), OptionalInt.empty()));
          }
        });
    addKernels(together);
  }

  private void fillOutputs(List<Node> nodes, List<Result> results) {
    Map<Space, List<Store>> bySpace = new LinkedHashMap<>();
    for (int slot = 0; slot < nodes.size(); slot++) {
      Node node = nodes.get(slot);
      Result result = results.get(slot);
      bySpace
          .computeIfAbsent(node.space(), first -> new ArrayList<>())
          .add(new Store(node, new Argument.Output(slot), result.label(), result.watched()));
    }
    bySpace.values().forEach(this::addKernels);
  }

  private boolean canJoin(Node node, List<Store> others) {
    return !(node.op() instanceof Op.Solve)
        && others.size() < MAX_STORES
        && others.stream()
            .allMatch(
                other -> other.node().space().equals(node.space()) && !reads(node, other.node()));
  }

  /** Whether the kernel of one temporary reads another. */
  private boolean reads(Node node, Node temporary) {
    return node.operands().stream()
        .anyMatch(
            each ->
                each.equals(temporary)
                    || (!temporaries.containsKey(each) && reads(each, temporary)));
  }

  /** One kernel for all the stores, or else for each half of them. */
  private void addKernels(List<Store> stores) {
    if (stores.isEmpty()) {
      return;
    }
    Traversal traversal = new Traversal(tables, target, temporaries, stores);
    Source source = traversal.byRows();
    if (stores.size() > 1 && !SizeLimit.admits(source)) {
      addKernels(stores.subList(0, stores.size() / 2));
      addKernels(stores.subList(stores.size() / 2, stores.size()));
    } else {
      steps.add(gather(traversal.byRuns().orElse(source), stores));
    }
  }

  private Plan.Gather gather(Source source, List<Store> stores) {
    String text = source.finish();
    Kernel kernel =
        KERNELS.get(
            List.of(text, target.real()),
            unknown -> Kernel.of(text).withPrecision(target.real()).withoutChecks());
    Space space = stores.get(0).node().space();
    Explanation.Step explanation =
        new Explanation.Step(
            formula(stores),
            rows(space) + " " + space,
            false,
            1,
            source.bytesRead(),
            source.bytesWritten(),
            text);
    return new Plan.Gather(kernel, source.indices(), source.arguments(), explanation);
  }

  private String formula(List<Store> stores) {
    StringJoiner formula = new StringJoiner("; ");
    for (Store store : stores) {
      Node node = store.node();
      boolean isTemporary = store.buffer() instanceof Argument.Temporary;
      formula.add(
          store.label() + " = " + (isTemporary ? formulas.definition(node) : formulas.of(node)));
      if (store.buffer() instanceof Argument.Output && !node.operands().isEmpty()) {
        formulas.name(node, store.label());
      }
    }
    return formula.toString();
  }

  private Plan.Solve solveStep(Node node, Op.Solve solve, Argument.Temporary solution) {
    return new Plan.Solve(
        solve.method(),
        tables.system(solve),
        buffer(node.operand()),
        node.operands().stream().skip(1).findFirst().map(this::buffer),
        solution,
        formulas.of(node) + " = " + formulas.definition(node),
        rows(node.space()) + " " + node.space());
  }

  private Argument buffer(Node node) {
    return node.op() instanceof Op.Input input
        ? new Argument.Input(input.slot())
        : requireNonNull(temporaries.get(node));
  }

  private int rows(Space space) {
    return tables.domain().length(space);
  }
}
