package io.kernelflux.tensor.internal.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Chooses the order in which a network's tensors are joined, two at a time. It is the cheapest one
 * for up to {@value #EXACT} tensors. A larger network is first shrunk to that many, greedily.
 */
final class ContractionOrder {
  /** The search takes 3 to this power of steps. */
  private static final int EXACT = 12;

  /** Writing an element and moving it again takes as long as about so many multiplications. */
  private static final double COST_OF_AN_ELEMENT = 16;

  /** Joins two tensors. They count from 0, and each join's result gets the next number. */
  record Join(int first, int second) {}

  private record Node(int number, BitSet indices) {}

  private final double[] dimensions;
  private final int tensors;
  private final List<Node> nodes = new ArrayList<>();
  private final List<Join> joins = new ArrayList<>();

  private ContractionOrder(List<BitSet> indices, double[] dimensions) {
    this.dimensions = dimensions;
    this.tensors = indices.size();
    indices.forEach(each -> nodes.add(new Node(nodes.size(), each)));
  }

  /**
   * The joins, in order.
   *
   * @param indices each tensor's; no index is on more than two
   * @param dimensions by index
   */
  static List<Join> of(List<BitSet> indices, double[] dimensions) {
    ContractionOrder order = new ContractionOrder(indices, dimensions);
    while (order.nodes.size() > EXACT) {
      order.joinGreedily();
    }
    order.joinAll((1 << order.nodes.size()) - 1, order.cheapestSplits());
    return order.joins;
  }

  /** Of the neighbours, joins those whose result is smallest beside them. */
  private void joinGreedily() {
    Node first = nodes.get(0);
    Node second = nodes.get(1);
    double least = Double.POSITIVE_INFINITY;
    for (int i = 0; i < nodes.size(); i++) {
      for (int j = 0; j < i; j++) {
        BitSet a = nodes.get(i).indices();
        BitSet b = nodes.get(j).indices();
        double growth = a.intersects(b) ? size(open(a, b)) - size(a) - size(b) : least;
        if (growth < least) {
          least = growth;
          first = nodes.get(j);
          second = nodes.get(i);
        }
      }
    }
    nodes.removeAll(List.of(first, second));
    nodes.add(
        new Node(join(first.number(), second.number()), open(first.indices(), second.indices())));
  }

  /** For each set of nodes, as bits, one of the two parts that it is best joined from. */
  private int[] cheapestSplits() {
    int sets = 1 << nodes.size();
    BitSet[] indices = new BitSet[sets];
    double[] sizes = new double[sets];
    double[] costs = new double[sets];
    int[] splits = new int[sets];
    indices[0] = new BitSet();
    for (int set = 1; set < sets; set++) {
      int rest = set & (set - 1);
      indices[set] = open(indices[rest], nodes.get(Integer.numberOfTrailingZeros(set)).indices());
      sizes[set] = size(indices[set]);
      for (int part = rest; part > 0; part = (part - 1) & rest) {
        // Each index of a join is on two of its three tensors.
        double products = Math.sqrt(sizes[part] * sizes[set ^ part] * sizes[set]);
        double cost = costs[part] + costs[set ^ part] + products + COST_OF_AN_ELEMENT * sizes[set];
        if (part == rest || cost < costs[set]) {
          costs[set] = cost;
          splits[set] = part;
        }
      }
    }
    return splits;
  }

  private int joinAll(int set, int[] splits) {
    return Integer.bitCount(set) == 1
        ? nodes.get(Integer.numberOfTrailingZeros(set)).number()
        : join(joinAll(set ^ splits[set], splits), joinAll(splits[set], splits));
  }

  private int join(int first, int second) {
    joins.add(new Join(first, second));
    return tensors + joins.size() - 1;
  }

  private double size(BitSet indices) {
    return indices.stream().mapToDouble(index -> dimensions[index]).reduce(1, (a, b) -> a * b);
  }

  private static BitSet open(BitSet first, BitSet second) {
    BitSet open = (BitSet) first.clone();
    open.xor(second);
    return open;
  }
}
