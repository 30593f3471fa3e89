package io.kernelflux.dec.internal.compile;

import static java.util.Objects.requireNonNull;

import io.kernelflux.dec.internal.graph.Node;
import io.kernelflux.dec.internal.graph.Op;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/** Adds temporaries where a node's code would be too large for one kernel. */
final class SizeLimit {
  /** The JIT leaves a method of over 8,000 bytes to the interpreter. */
  private static final int MAX_STATEMENTS = 300;

  /** OpenCL promises room for 128 arguments, and a Java method has room for 127 doubles. */
  private static final int MAX_ARGUMENTS = 90;

  private record Size(long statements, long arguments) {
    static final Size OF_A_READ = new Size(1, 1);

    static Size of(Source source) {
      return new Size(source.statements(), source.arguments().size());
    }

    double shareOfLimit() {
      return Math.max((double) statements / MAX_STATEMENTS, (double) arguments / MAX_ARGUMENTS);
    }
  }

  private final Tables tables;
  private final Target target;
  private final Map<Node, Argument.Temporary> temporaries = new HashMap<>();
  private final Map<Node, Size> sizes = new HashMap<>();

  private SizeLimit(Tables tables, Target target) {
    this.tables = tables;
    this.target = target;
  }

  static boolean admits(Source source) {
    return Size.of(source).shareOfLimit() <= 1;
  }

  /** The nodes that were kept, and those that must be too. Operands come before their readers. */
  static Set<Node> enforce(List<Node> nodes, Set<Node> kept, Tables tables, Target target) {
    SizeLimit limit = new SizeLimit(tables, target);
    kept.forEach(limit::keep);
    nodes.forEach(limit::shrink);
    return limit.temporaries.keySet();
  }

  /** Keeps a node's largest operands until it fits. */
  private void shrink(Node node) {
    Size size = size(node);
    while (size.shareOfLimit() > 1) {
      keep(
          Collections.max(
              node.operands(), Comparator.comparingDouble(each -> asOperand(each).shareOfLimit())));
      size = size(node);
    }
    sizes.put(node, size);
  }

  /** A bound that counts shared parts again and again, or the true size if that is too large. */
  private Size size(Node node) {
    long statements = 0;
    long arguments = 0;
    for (Node operand : node.operands()) {
      statements += asOperand(operand).statements();
      arguments += asOperand(operand).arguments() + 1;
    }
    if (node.op() instanceof Op.Apply apply) {
      statements = (statements + 8) * (tables.shape(apply.stencil().relation()).width() + 1);
      arguments += 5;
    }
    Size bound = new Size(statements + 1, arguments + 1);
    return bound.shareOfLimit() <= 1 ? bound : Size.of(written(node));
  }

  private Source written(Node node) {
    Argument own = temporaries.get(node);
    Store store =
        new Store(node, own != null ? own : new Argument.Output(0), "", OptionalInt.empty());
    return new Traversal(tables, target, temporaries, List.of(store)).byRows();
  }

  private Size asOperand(Node node) {
    return temporaries.containsKey(node) ? Size.OF_A_READ : requireNonNull(sizes.get(node));
  }

  private void keep(Node node) {
    temporaries.putIfAbsent(node, new Argument.Temporary(temporaries.size()));
  }
}
