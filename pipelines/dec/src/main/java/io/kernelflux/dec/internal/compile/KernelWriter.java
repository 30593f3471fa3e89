package io.kernelflux.dec.internal.compile;

import static java.util.Objects.requireNonNull;

import io.kernelflux.dec.internal.graph.Node;
import io.kernelflux.dec.internal.graph.Op;
import io.kernelflux.dec.internal.operators.FaceSum;
import io.kernelflux.dec.internal.operators.Hop;
import io.kernelflux.dec.internal.operators.Relation;
import io.kernelflux.dec.internal.operators.Stencil;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the statements that compute nodes at one row, down to those that are in buffers. */
final class KernelWriter {
  private static final Relation VERTEX_EDGES = Relation.of(new Hop.Cofaces(0));
  private static final Relation FAR_ENDS = Relation.of(new Hop.FarEnds());
  private static final Site ROW = new Site("i", null);

  /** An entry, by the variable that holds its index. */
  private record Site(String index, @Nullable Spoke spoke) {}

  /**
   * How an edge was reached from one of its ends. Its ends then need no lookup: one is the hub, and
   * the other is in the same slot of a table that is read in order.
   */
  private record Spoke(Site hub, String slot) {}

  private final Source source;
  private final Tables tables;
  private final Target target;
  private final Map<Node, Argument.Temporary> temporaries;

  KernelWriter(
      Source source, Tables tables, Target target, Map<Node, Argument.Temporary> temporaries) {
    this.source = source;
    this.tables = tables;
    this.target = target;
    this.temporaries = temporaries;
  }

  /** Writes a node to a buffer. Its own temporary is computed, and any other is read. */
  void store(Node node, Argument buffer, OptionalInt watched) {
    boolean fills = buffer.equals(temporaries.get(node));
    Node root = fills && node.op() instanceof Op.Keep ? node.operand() : node;
    boolean computes = (fills && root.equals(node)) || !temporaries.containsKey(root);
    Node unscaled = computes ? root.unscaled() : root;
    String value = computes && unscaled.equals(root) ? compute(root, ROW) : value(unscaled, ROW);
    // The factor is there even if it is 1, so that formulas that differ by one share a kernel.
    String factor = source.number(List.of(buffer), computes ? root.scale() : 1);
    String stored = source.let("REAL", factor + " * " + value);
    source.line(source.written(buffer) + "[i] = " + stored + ";");
    watched.ifPresent(field -> watch(stored, field));
  }

  private void watch(String value, int field) {
    String status =
        source.parameter(Argument.Watch.STATUS, "INOUT(int)", "s", Argument.Watch.STATUS);
    String tag = source.parameter(Argument.Watch.TAG, "int", "n", Argument.Watch.TAG);
    String when = status + "[" + Status.CLOCK + "] + " + tag + " + " + field;
    source.block(
        "if (" + value + " * 0 != 0)",
        () -> source.line("atomicMin(" + status + ", " + Status.FIRST_NAN + ", " + when + ");"));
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
    } else if (op instanceof Op.Uniform uniform) {
      return source.let("REAL", source.read(new Argument.Input(uniform.slot()), 1) + "[0]");
    } else if (op instanceof Op.Constant constant) {
      return source.number(constant, constant.value());
    } else if (op instanceof Op.Parameter parameter) {
      return source.parameter(parameter, "REAL", "c", new Argument.Parameter(parameter.slot()));
    } else if (op instanceof Op.Apply apply) {
      return apply(apply.stencil(), node.operand(), site);
    }
    List<String> operands = node.operands().stream().map(each -> value(each, site)).toList();
    return op instanceof Op.Sum
        ? combine(node, operands)
        : source.let("REAL", ((Op.Arithmetic) op).code(operands));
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
      return source.let("REAL", weight(stencil, site.index()) + " * " + value(x, site));
    }
    Spoke spoke = site.spoke();
    return stencil
        .asFaceSum()
        .map(sum -> spoke == null ? sumFaces(sum, x, site) : sumEnds(sum, x, spoke))
        .orElseGet(() -> gather(stencil, x, site));
  }

  private String sumFaces(FaceSum sum, Node x, Site site) {
    Relation faces = sum.relation();
    List<String> terms = new ArrayList<>();
    for (int k = 0; k < sum.coefficients().size(); k++) {
      if (sum.coefficients().get(k) != 0) {
        Site face = neighbour(faces, faces.signed(), site, slot(faces, site, k));
        terms.add(signed(sum.coefficients().get(k), value(x, face)));
      }
    }
    return sum.signed()
        ? source.let("REAL", sign(faces, slot(faces, site, 0)) + " * " + total(terms))
        : total(terms);
  }

  /** An edge's face sums are the sum of its ends, and their difference by incidence. */
  private String sumEnds(FaceSum sum, Node x, Spoke spoke) {
    return sum.isDerivative()
        ? source.let("REAL", sign(VERTEX_EDGES, spoke.slot()) + " * " + ends(x, spoke, " - "))
        : ends(x, spoke, " + ");
  }

  private String ends(Node x, Spoke spoke, String operator) {
    Site far = neighbour(FAR_ENDS, false, spoke.hub(), spoke.slot());
    return source.let("REAL", value(x, spoke.hub()) + operator + value(x, far));
  }

  /** The divergence of a sum is taken term by term, so each coefficient is applied once a row. */
  private String gather(Stencil stencil, Node x, Site site) {
    if (stencil.isDivergence() && x.op() instanceof Op.Sum && !temporaries.containsKey(x)) {
      return combine(x, gatherEach(stencil, x.operands(), site));
    }
    return gatherEach(stencil, List.of(x), site).get(0);
  }

  private List<String> gatherEach(Stencil stencil, List<Node> nodes, Site site) {
    Relation relation = stencil.relation();
    Shape shape = tables.shape(relation);
    List<String> sums = new ArrayList<>(Collections.nCopies(nodes.size(), "0"));
    for (int k = 0; k < shape.width(); k++) {
      for (int n = 0; n < nodes.size(); n++) {
        String term = term(stencil, nodes.get(n), site, slot(relation, site, k));
        sums.set(n, source.let("REAL", k == 0 ? term : sums.get(n) + " + " + term));
      }
    }
    if (shape.width() > 0 && !shape.hasLoop()) {
      return sums;
    }
    sums.replaceAll(sum -> source.declare("REAL", sum));
    String starts = source.table(tables.starts(relation));
    String end = source.let("int", starts + "[" + site.index() + " + 1]");
    String k = source.fresh("k");
    source.block(
        "for (int %s = %s[%s]; %1$s < %s; %1$s++)".formatted(k, starts, site.index(), end),
        () -> {
          for (int n = 0; n < nodes.size(); n++) {
            source.line(sums.get(n) + " += " + term(stencil, nodes.get(n), site, k) + ";");
          }
        });
    return sums;
  }

  /**
   * In a divergence the weight has the sign of the edge's incidence, and so has a derivative along
   * the edge. In a term with both they cancel, so no sign is unpacked.
   */
  private String term(Stencil stencil, Node x, Site site, String slot) {
    Relation relation = stencil.relation();
    Site neighbour = neighbour(relation, !stencil.isWeighted(), site, slot);
    if (!stencil.isWeighted()) {
      return sign(relation, slot) + " * " + value(x, neighbour);
    }
    String weight = source.let("REAL", weight(stencil, slot));
    String inward = stencil.isDivergence() ? inward(x, neighbour) : null;
    return inward != null
        ? "fabs(" + weight + ") * " + inward
        : weight + " * " + value(x, neighbour);
  }

  /** If the node is a derivative or a multiple of one, its value with the edge led into the hub. */
  private @Nullable String inward(Node node, Site edge) {
    if (temporaries.containsKey(node)) {
      return null;
    }
    if (node.op() instanceof Op.Apply apply
        && apply.stencil().asFaceSum().filter(FaceSum::isDerivative).isPresent()) {
      return ends(node.operand(), requireNonNull(edge.spoke()), " - ");
    }
    for (int i = 0; i < 2 && node.op() == Op.Arithmetic.MULTIPLY; i++) {
      String inward = inward(node.operands().get(i), edge);
      if (inward != null) {
        return source.let("REAL", inward + " * " + value(node.operands().get(1 - i), edge));
      }
    }
    return null;
  }

  private String slot(Relation relation, Site site, int k) {
    Shape shape = tables.shape(relation);
    if (shape.isSideBySide(target.sequential())) {
      return shape.width() + " * " + site.index() + " + " + k;
    }
    return k == 0
        ? site.index()
        : k + " * " + source.count(relation.from(), shape.rows()) + " + " + site.index();
  }

  private String entry(Relation relation, boolean signed, String slot) {
    String table = source.table(tables.neighbours(relation, signed, target.sequential()));
    return source.let("int", table + "[" + slot + "]");
  }

  /** The neighbour in a slot, from the table with signs if the kernel needs those too. */
  private Site neighbour(Relation relation, boolean signed, Site site, String slot) {
    String entry = entry(relation, signed, slot);
    String index = signed ? source.let("int", entry + " >> " + Tables.SIGN_BITS) : entry;
    return new Site(index, relation.equals(VERTEX_EDGES) ? new Spoke(site, slot) : null);
  }

  private String sign(Relation relation, String slot) {
    int mask = (1 << Tables.SIGN_BITS) - 1;
    String code = entry(relation, true, slot) + " & " + mask;
    // Java 17 converts an int with an instruction that makes each row wait for the row before.
    return source.let(
        "REAL",
        target.sequential()
            ? source.table(tables.signs(target)) + "[" + code + "]"
            : "(" + code + ") - 1");
  }

  private String weight(Stencil stencil, String slot) {
    return source.table(tables.weights(stencil, target)) + "[" + slot + "]";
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
