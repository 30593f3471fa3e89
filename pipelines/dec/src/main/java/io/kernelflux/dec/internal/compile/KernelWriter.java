package io.kernelflux.dec.internal.compile;

import io.kernelflux.dec.internal.graph.Node;
import io.kernelflux.dec.internal.graph.Op;
import io.kernelflux.dec.internal.operators.FaceSum;
import io.kernelflux.dec.internal.operators.Hop;
import io.kernelflux.dec.internal.operators.Relation;
import io.kernelflux.dec.internal.operators.Stencil;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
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
  private record Spoke(Site hub, String slot, String entry) {}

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
    if (op instanceof Op.Sum sum) {
      List<String> terms = new ArrayList<>();
      for (int i = 0; i < operands.size(); i++) {
        double coefficient = sum.coefficients().get(i);
        terms.add(
            Math.abs(coefficient) == 1
                ? signed(coefficient, operands.get(i))
                : " + " + source.number(List.of(node, i), coefficient) + " * " + operands.get(i));
      }
      return total(terms);
    }
    return source.let("REAL", ((Op.Arithmetic) op).code(operands));
  }

  private String apply(Stencil stencil, Node x, Site site) {
    if (stencil.relation().isIdentity()) {
      return source.let("REAL", weight(stencil, site.index()) + " * " + value(x, site));
    }
    if (!stencil.isWeighted() && stencil.factors().get(0) instanceof FaceSum sum) {
      Spoke spoke = site.spoke();
      return spoke == null ? sumFaces(sum, x, site) : sumEnds(sum, x, spoke);
    }
    return gather(stencil, x, site);
  }

  private String sumFaces(FaceSum sum, Node x, Site site) {
    Relation faces = sum.relation();
    List<String> terms = new ArrayList<>();
    String entry = "";
    for (int k = 0; k < sum.coefficients().size(); k++) {
      if (sum.coefficients().get(k) != 0) {
        String slot = slot(faces, site, k);
        entry = entry(faces, slot);
        terms.add(signed(sum.coefficients().get(k), value(x, neighbour(faces, site, slot))));
      }
    }
    return sum.signed() ? source.let("REAL", sign(entry) + " * " + total(terms)) : total(terms);
  }

  /** An edge's face sums are the sum of its ends, and their difference by incidence. */
  private String sumEnds(FaceSum sum, Node x, Spoke spoke) {
    String near = value(x, spoke.hub());
    String far = value(x, new Site(entry(FAR_ENDS, spoke.slot()), null));
    boolean isDifference = sum.coefficients().contains(-1);
    return source.let(
        "REAL",
        isDifference
            ? sign(spoke.entry()) + " * (" + near + " - " + far + ")"
            : near + " + " + far);
  }

  private String gather(Stencil stencil, Node x, Site site) {
    Relation relation = stencil.relation();
    Shape shape = tables.shape(relation);
    String sum = null;
    for (int k = 0; k < shape.width(); k++) {
      String term = term(stencil, x, site, slot(relation, site, k));
      sum = source.let("REAL", sum == null ? term : sum + " + " + term);
    }
    if (sum != null && !shape.hasLoop()) {
      return sum;
    }
    String total = source.declare("REAL", sum == null ? "0" : sum);
    String starts = source.table(tables.starts(relation));
    String end = source.let("int", starts + "[" + site.index() + " + 1]");
    String k = source.fresh("k");
    source.block(
        "for (int %s = %s[%s]; %1$s < %s; %1$s++)".formatted(k, starts, site.index(), end),
        () -> source.line(total + " += " + term(stencil, x, site, k) + ";"));
    return total;
  }

  private String term(Stencil stencil, Node x, Site site, String slot) {
    Relation relation = stencil.relation();
    String value = value(x, neighbour(relation, site, slot));
    return (stencil.isWeighted() ? weight(stencil, slot) : sign(entry(relation, slot)))
        + " * "
        + value;
  }

  private String slot(Relation relation, Site site, int k) {
    Shape shape = tables.shape(relation);
    if (target.sequential()) {
      return shape.width() + " * " + site.index() + " + " + k;
    }
    return k == 0
        ? site.index()
        : k + " * " + source.count(relation.from(), shape.rows()) + " + " + site.index();
  }

  private String entry(Relation relation, String slot) {
    String table = source.table(tables.neighbours(relation, target.sequential()));
    return source.let("int", table + "[" + slot + "]");
  }

  private Site neighbour(Relation relation, Site site, String slot) {
    String entry = entry(relation, slot);
    String index = relation.signed() ? source.let("int", entry + " >> " + Tables.SIGN_BITS) : entry;
    return new Site(index, relation.equals(VERTEX_EDGES) ? new Spoke(site, slot, entry) : null);
  }

  private String sign(String entry) {
    return source.let("REAL", "(" + entry + " & " + ((1 << Tables.SIGN_BITS) - 1) + ") - 1");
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
