package io.kernelflux.dec.internal.compile;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.kernelflux.dec.internal.compile.Site.Slot;
import io.kernelflux.dec.internal.graph.Node;
import io.kernelflux.dec.internal.graph.Op;
import io.kernelflux.dec.internal.operators.FaceSum;
import io.kernelflux.dec.internal.operators.Hop;
import io.kernelflux.dec.internal.operators.Relation;
import io.kernelflux.dec.internal.operators.Stencil;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Writes the statements that compute nodes at one row, down to those that are in buffers. */
final class KernelWriter {
  private static final Relation FAR_ENDS = Relation.of(Hop.farEnds());

  private final Source source;
  private final Tables tables;
  private final Target target;
  private final Map<Node, Argument.Temporary> temporaries;
  private final Neighbours neighbours;

  KernelWriter(
      Source source,
      Tables tables,
      Target target,
      Map<Node, Argument.Temporary> temporaries,
      Neighbours neighbours) {
    this.source = source;
    this.tables = tables;
    this.target = target;
    this.temporaries = temporaries;
    this.neighbours = neighbours;
  }

  /** Writes a node to a buffer. Its own temporary is computed, and any other is read. */
  void store(Store store, Site row) {
    Node node = store.node();
    Argument buffer = store.buffer();
    boolean fills = buffer.equals(temporaries.get(node));
    Node root = fills && node.op() instanceof Op.Keep ? node.operand() : node;
    boolean computes = (fills && root.equals(node)) || !temporaries.containsKey(root);
    Node unscaled = computes ? root.unscaled() : root;
    String value = computes && unscaled.equals(root) ? compute(root, row) : value(unscaled, row);
    // The factor is there even if it is 1, so that formulas that differ by one share a kernel.
    String factor = source.number(List.of(buffer), computes ? root.scale() : 1);
    String stored = source.let("REAL", factor + " * " + value);
    source.line(source.written(buffer) + "[" + row.index() + "] = " + stored + ";");
    store.watched().ifPresent(field -> watch(stored, field));
  }

  private void watch(String value, int field) {
    String status = status();
    String tag = source.parameter(Argument.Watch.TAG, "int", "n", Argument.Watch.TAG);
    String when = status + "[" + Status.CLOCK + "] + " + tag + " + " + field;
    source.block(
        "if (" + value + " * 0 != 0)",
        () -> source.line("atomicMin(" + status + ", " + Status.FIRST_NAN + ", " + when + ");"));
  }

  private String balance(String mean, String allowed) {
    String status = status();
    source.block(
        "if (fabs(%s) > %s)".formatted(mean, allowed),
        () -> {
          source.line(
              "atomicMin(%s, %s, %1$s[%s]);"
                  .formatted(status, Status.FIRST_IMBALANCE, Status.CLOCK));
          source.line(
              "atomicMax(%s, %s, (int) min(real(100), fabs(%s) / %s + real(0.5)));"
                  .formatted(status, Status.IMBALANCE, mean, allowed));
        });
    return mean;
  }

  private String status() {
    return source.parameter(Argument.Watch.STATUS, "INOUT(int)", "s", Argument.Watch.STATUS);
  }

  private String value(Node node, Site site) {
    Argument.Temporary temporary = temporaries.get(node);
    return temporary == null ? compute(node, site) : load(temporary, node, site);
  }

  private String load(Argument buffer, Node node, Site site) {
    String array = source.read(buffer, tables.domain().length(node.space()));
    return source.let("REAL", array + "[" + site.index() + "]");
  }

  private String compute(Node node, Site site) {
    return source.once(List.of(node, site), () -> write(node, site));
  }

  private String write(Node node, Site site) {
    Op op = node.op();
    if (op instanceof Op.Input input) {
      return load(new Argument.Input(input.slot()), node, site);
    } else if (op instanceof Op.Broadcast) {
      return value(node.operand(), Site.at("0"));
    } else if (op instanceof Op.Reduce reduce) {
      return reduce(reduce, node, site);
    } else if (op instanceof Op.Constant constant) {
      return source.number(constant, constant.value());
    } else if (op instanceof Op.Parameter parameter) {
      return source.parameter(parameter, "REAL", "c", new Argument.Parameter(parameter.slot()));
    } else if (op instanceof Op.Apply apply) {
      return apply(apply.stencil(), node.operand(), site);
    }
    // Gathers come before plain reads, which so need no register across the gathers' checks.
    node.operands().stream()
        .filter(each -> !each.operands().isEmpty())
        .forEach(each -> value(each, site));
    List<String> operands = node.operands().stream().map(each -> value(each, site)).toList();
    if (op instanceof Op.Balance) {
      return balance(operands.get(0), operands.get(1));
    }
    return op instanceof Op.Sum
        ? combine(node, operands)
        : source.let("REAL", ((Op.Arithmetic) op).code(operands));
  }

  /** A thread takes a run of entries. Lanes take turns, so that neighbours read neighbours. */
  private String reduce(Op.Reduce reduce, Node node, Site site) {
    Node x = node.operand();
    int parts = tables.domain().length(node.space());
    int entries = tables.domain().length(x.space());
    String first = site.index();
    String end = source.count(List.of(node, "entries"), entries);
    String stride = target.sequential() ? "1" : source.count(List.of(node, "parts"), parts);
    if (target.sequential()) {
      String run = source.count(List.of(node, "run"), (entries - 1) / parts + 1);
      first = source.let("int", run + " * " + first);
      end = source.let("int", "min(%s + %s, %s)".formatted(first, run, end));
    }
    String result = source.declare("REAL", reduce.ofNothing());
    String k = source.fresh("k");
    source.block(
        "for (int %s = %s; %1$s < %s; %1$s += %s)".formatted(k, first, end, stride),
        () -> source.line(result + " = " + reduce.code(result, value(x, Site.at(k))) + ";"));
    return result;
  }

  /** Adds up these values with the coefficients of a sum. */
  private String combine(Node sum, List<String> values) {
    return total(
        IntStream.range(0, values.size()).mapToObj(i -> scaled(sum, i, values.get(i))).toList());
  }

  /** Term i of a sum, as {@link #total} takes it. */
  private String scaled(Node sum, int i, String value) {
    double coefficient = ((Op.Sum) sum.op()).coefficients().get(i);
    return Math.abs(coefficient) == 1
        ? signed(coefficient, value)
        : " + " + source.number(List.of(sum, i), coefficient) + " * " + value;
  }

  private String apply(Stencil stencil, Node x, Site site) {
    if (stencil.relation().isIdentity()) {
      Slot own = neighbours.slot(stencil.relation(), site, 0);
      return source.let("REAL", neighbours.weight(stencil, own) + " * " + value(x, site));
    }
    Slot spoke = site.spoke();
    return stencil
        .asFaceSum()
        .map(sum -> spoke == null ? sumFaces(sum, x, site) : sumEnds(sum, x, spoke))
        .orElseGet(() -> gather(stencil, x, site));
  }

  private String sumFaces(FaceSum sum, Node x, Site site) {
    Relation faces = sum.relation();
    // All indices are read before any value: HotSpot then keeps fewer registers for its checks.
    Map<Site, Integer> coefficients = new LinkedHashMap<>();
    for (int k = 0; k < sum.coefficients().size(); k++) {
      if (sum.coefficients().get(k) != 0) {
        coefficients.put(
            neighbours.in(faces, faces.signed(), neighbours.slot(faces, site, k)),
            sum.coefficients().get(k));
      }
    }
    List<String> terms = new ArrayList<>();
    coefficients.forEach((face, coefficient) -> terms.add(signed(coefficient, value(x, face))));
    return sum.signed()
        ? source.let(
            "REAL", neighbours.sign(faces, neighbours.slot(faces, site, 0)) + " * " + total(terms))
        : total(terms);
  }

  /** An edge's face sums are the sum of its ends, and their difference by incidence. */
  private String sumEnds(FaceSum sum, Node x, Slot spoke) {
    return sum.isDerivative()
        ? source.let(
            "REAL", neighbours.sign(Neighbours.VERTEX_EDGES, spoke) + " * " + ends(x, spoke, " - "))
        : ends(x, spoke, " + ");
  }

  private String ends(Node x, Slot spoke, String operator) {
    Site far = neighbours.in(FAR_ENDS, false, spoke);
    return source.let("REAL", value(x, spoke.row()) + operator + value(x, far));
  }

  private String gather(Stencil stencil, Node x, Site site) {
    if (isFlux(stencil) && x.op() instanceof Op.Sum && !temporaries.containsKey(x)) {
      return divergence(stencil, x, site);
    }
    return gatherEach(stencil, site, List.of(slot -> term(stencil, x, slot))).get(0);
  }

  /**
   * Totals the terms with a derivative apart from the rest. Terms of a kind are added on each edge,
   * where they may cancel, and a lone term's coefficient is applied once a row.
   */
  private String divergence(Stencil stencil, Node sum, Site site) {
    List<List<Integer>> kinds =
        List.copyOf(
            IntStream.range(0, sum.operands().size())
                .boxed()
                .collect(
                    groupingBy(
                        i -> hasDerivative(sum.operands().get(i)), LinkedHashMap::new, toList()))
                .values());
    List<Function<Slot, String>> fluxes = new ArrayList<>();
    kinds.forEach(kind -> fluxes.add(slot -> flux(stencil, sum, kind, slot)));
    List<String> totals = gatherEach(stencil, site, fluxes);
    List<String> terms = new ArrayList<>();
    for (int n = 0; n < kinds.size(); n++) {
      List<Integer> kind = kinds.get(n);
      terms.add(
          kind.size() == 1 ? scaled(sum, kind.get(0), totals.get(n)) : signed(1, totals.get(n)));
    }
    return total(terms);
  }

  /** Totals each of some terms, which are written for a slot, over a row's slots. */
  private List<String> gatherEach(Stencil stencil, Site site, List<Function<Slot, String>> terms) {
    Relation relation = stencil.relation();
    List<Slot> slots = neighbours.slots(relation, site);
    List<String> sums = new ArrayList<>(Collections.nCopies(terms.size(), "0"));
    for (int k = 0; k < slots.size(); k++) {
      for (int n = 0; n < terms.size(); n++) {
        String term = terms.get(n).apply(slots.get(k));
        sums.set(n, source.let("REAL", k == 0 ? term : sums.get(n) + " + " + term));
      }
    }
    if (!neighbours.overflows(relation, site)) {
      return sums;
    }
    sums.replaceAll(sum -> source.declare("REAL", sum));
    String starts = source.table(tables.starts(relation));
    String end = source.let("int", starts + "[" + site.index() + " + 1]");
    String k = source.fresh("k");
    source.block(
        "for (int %s = %s[%s]; %1$s < %s; %1$s++)".formatted(k, starts, site.index(), end),
        () -> {
          Slot slot = new Slot(site, OptionalInt.empty(), k);
          for (int n = 0; n < terms.size(); n++) {
            source.line(sums.get(n) + " += " + terms.get(n).apply(slot) + ";");
          }
        });
    return sums;
  }

  private String term(Stencil stencil, Node x, Slot slot) {
    Relation relation = stencil.relation();
    Site neighbour = neighbours.in(relation, !stencil.isWeighted(), slot);
    if (!stencil.isWeighted()) {
      return neighbours.sign(relation, slot) + " * " + value(x, neighbour);
    }
    return isFlux(stencil)
        ? fluxWeight(stencil, x, slot) + " * " + inward(x, neighbour)
        : neighbours.weight(stencil, slot) + " * " + value(x, neighbour);
  }

  /** One edge's part of a divergence, from these terms of a sum. A lone term is not scaled. */
  private String flux(Stencil stencil, Node sum, List<Integer> kind, Slot slot) {
    Node first = sum.operands().get(kind.get(0));
    if (kind.size() == 1) {
      return term(stencil, first, slot);
    }
    Site edge = neighbours.in(stencil.relation(), false, slot);
    List<String> terms =
        kind.stream().map(i -> scaled(sum, i, inward(sum.operands().get(i), edge))).toList();
    return fluxWeight(stencil, first, slot) + " * " + total(terms);
  }

  /**
   * The weight has the sign of the edge's incidence, and so has a derivative along the edge. In a
   * term with both they cancel, so no sign is unpacked.
   */
  private String fluxWeight(Stencil stencil, Node term, Slot slot) {
    return hasDerivative(term)
        ? neighbours.magnitude(stencil, slot)
        : neighbours.weight(stencil, slot);
  }

  /** A term's value. If it has a derivative, that is taken with the edge led into the hub. */
  private String inward(Node term, Site edge) {
    if (!hasDerivative(term)) {
      return value(term, edge);
    }
    if (term.op() instanceof Op.Apply) {
      return ends(term.operand(), requireNonNull(edge.spoke()), " - ");
    }
    int i = hasDerivative(term.operands().get(0)) ? 0 : 1;
    String derivative = inward(term.operands().get(i), edge);
    return source.let("REAL", derivative + " * " + value(term.operands().get(1 - i), edge));
  }

  /** Whether the node is computed here as a derivative, or a multiple of one. */
  private boolean hasDerivative(Node node) {
    if (temporaries.containsKey(node)) {
      return false;
    }
    return node.op() instanceof Op.Apply apply
        ? apply.stencil().asFaceSum().filter(FaceSum::isDerivative).isPresent()
        : node.op() == Op.Arithmetic.MULTIPLY
            && node.operands().stream().anyMatch(this::hasDerivative);
  }

  private static boolean isFlux(Stencil stencil) {
    return stencil.isWeighted() && stencil.isDivergence();
  }

  private static String signed(double sign, String value) {
    return (sign < 0 ? " - " : " + ") + value;
  }

  /** Each term begins with its sign, between spaces. */
  private String total(List<String> terms) {
    String code = String.join("", terms);
    code = (code.startsWith(" - ") ? "-" : "") + code.substring(" + ".length());
    return code.chars().allMatch(Character::isLetterOrDigit) ? code : source.let("REAL", code);
  }
}
