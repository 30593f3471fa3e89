package io.kernelflux.tensor.internal.layout;

import io.kernelflux.tensor.internal.Allowance;
import io.kernelflux.tensor.internal.Ints;
import io.kernelflux.tensor.internal.layout.Blocks.Block;
import io.kernelflux.tensor.internal.symmetry.Sector;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Every sub-block of a tensor, as TensorKit lays them out. */
public final class Layout {
  private final Blocks blocks;
  private final Forest rows;
  private final Forest columns;

  /** Also sets aside the memory that a plan takes for each sub-block while it is built. */
  public Layout(Legs legs, Allowance allowance) {
    blocks = new Blocks(legs, allowance);
    allowance.take(blocks.pairs(), 150 + 4 * legs.rank(), "their %s pairs of fusion trees");
    allowance.take(blocks.trees(), 200 + 16 * legs.rank(), "their %s fusion trees");
    rows = new Forest(legs.symmetry(), legs.codomain(), blocks.codomain, blocks.list());
    columns = new Forest(legs.symmetry(), legs.domain(), blocks.domain, blocks.list());
  }

  /** The number of elements. */
  public int size() {
    return blocks.size();
  }

  public int pairCount() {
    return blocks.pairs();
  }

  /** By block, then by column tree, then by row tree. */
  public List<Pair> pairs() {
    List<Pair> pairs = new ArrayList<>(blocks.pairs());
    for (int b = 0; b < blocks.list().size(); b++) {
      Block block = blocks.list().get(b);
      for (Tree column : columns.inBlock(b)) {
        for (Tree row : rows.inBlock(b)) {
          pairs.add(new Pair(block, row, column));
        }
      }
    }
    return pairs;
  }

  /** The pairs, gathered by their uncoupled sectors. */
  public List<List<Pair>> groups() {
    Map<Ints, List<Pair>> groups = new LinkedHashMap<>();
    for (Pair pair : pairs()) {
      Ints families = new Ints(pair.row().family, pair.column().family);
      groups.computeIfAbsent(families, unseen -> new ArrayList<>(1)).add(pair);
    }
    return List.copyOf(groups.values());
  }

  /** The pairs with these uncoupled sectors, of which there must be some. Thread-safe. */
  public List<Pair> group(Sector[] ofCodomain, Sector[] ofDomain) {
    List<Tree> columnTrees = columns.family(ofDomain);
    List<Pair> pairs = new ArrayList<>();
    int first = 0;
    for (Tree row : rows.family(ofCodomain)) {
      while (first < columnTrees.size() && columnTrees.get(first).block < row.block) {
        first++;
      }
      for (int c = first; c < columnTrees.size() && columnTrees.get(c).block == row.block; c++) {
        pairs.add(new Pair(blocks.list().get(row.block), row, columnTrees.get(c)));
      }
    }
    return pairs;
  }

  /**
   * The slices across one of some legs of the domain, for each choice of sectors on those legs that
   * is in use. Legs count from the domain's first.
   */
  public Map<List<Sector>, Slices> slices(List<Integer> legs, int leg) {
    Map<List<Sector>, Slices> slices = new LinkedHashMap<>();
    for (int b = 0; b < blocks.list().size(); b++) {
      for (Tree column : columns.inBlock(b)) {
        List<Sector> sectors = new ArrayList<>(legs.size());
        legs.forEach(each -> sectors.add(column.uncoupled(each)));
        slices
            .computeIfAbsent(sectors, unseen -> new Slices(column.extent(leg)))
            .add(blocks.list().get(b), rows.inBlock(b).size(), column, leg);
      }
    }
    return slices;
  }

  /**
   * The columns of each tree of the domain, by its signature, as one matrix with a column for each
   * index of the last leg. It is given as a block of that leg's sector.
   */
  public Map<List<Sector>, Block> alongLastLeg() {
    Map<List<Sector>, Block> matrices = new LinkedHashMap<>();
    for (int b = 0; b < blocks.list().size(); b++) {
      Block block = blocks.list().get(b);
      for (Tree tree : columns.inBlock(b)) {
        int last = tree.legs() - 1;
        int start = block.start() + block.rows() * tree.start;
        int height = block.rows() * tree.sizeOfFirst(last);
        matrices.put(
            tree.signature(tree.legs()),
            new Block(tree.uncoupled(last), start, height, tree.extent(last)));
      }
    }
    return matrices;
  }

  /** The pair whose trees are those of {@code model}, without any legs beyond this layout's. */
  public Pair like(Pair model) {
    Tree row = rows.like(model.row());
    return new Pair(blocks.list().get(row.block), row, columns.like(model.column()));
  }
}
