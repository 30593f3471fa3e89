package io.kernelflux.tensor.internal.layout;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import io.kernelflux.tensor.internal.layout.Blocks.Block;
import io.kernelflux.tensor.internal.symmetry.Product;
import io.kernelflux.tensor.internal.symmetry.Sector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The fusion trees over a codomain or a domain, block by block in TensorKit's order. */
final class Forest {
  /** One way to reach a line: by the sector at this index of a space, from the line before. */
  private record Branch(int index, Sector before) {}

  private record Family(int number, List<Tree> trees) {}

  private final Product symmetry;
  private final List<Leg> spaces;
  private final Census census;
  private final List<Map<Sector, List<Branch>>> branches = new ArrayList<>();
  private final List<List<Tree>> byBlock = new ArrayList<>();
  private final Map<List<Sector>, Family> families = new HashMap<>();
  private final Map<List<Sector>, Tree> bySignature = new HashMap<>();

  // The tree that is being grown, from its root.
  private final Sector[] uncoupled;
  private final Sector[] lines;
  private final int[] extents;

  Forest(Product symmetry, List<Leg> spaces, Census census, List<Block> blocks) {
    this.symmetry = symmetry;
    this.spaces = spaces;
    this.census = census;
    uncoupled = new Sector[spaces.size()];
    lines = new Sector[spaces.size() + 1];
    extents = new int[spaces.size()];
    for (int leg = 0; leg < spaces.size(); leg++) {
      branches.add(new HashMap<>());
    }
    if (!spaces.isEmpty()) {
      // The first leg's line is its own sector.
      List<Sector> first = spaces.get(0).sectors();
      for (int index = 0; index < first.size(); index++) {
        branches.get(0).put(first.get(index), List.of(new Branch(index, symmetry.unit())));
      }
    }
    for (Block block : blocks) {
      byBlock.add(new ArrayList<>());
      grow(spaces.size(), block.coupled());
    }
  }

  List<Tree> inBlock(int block) {
    return byBlock.get(block);
  }

  /** The trees with these uncoupled sectors, in the order of their blocks. */
  List<Tree> family(Sector[] sectors) {
    return requireNonNull(families.get(Arrays.asList(sectors))).trees();
  }

  /** The tree that is like {@code model} over this forest's legs. Not thread-safe. */
  Tree like(Tree model) {
    if (bySignature.isEmpty()) {
      for (List<Tree> trees : byBlock) {
        trees.forEach(tree -> bySignature.put(tree.signature(spaces.size()), tree));
      }
    }
    return requireNonNull(bySignature.get(model.signature(spaces.size())));
  }

  private void grow(int legs, Sector line) {
    lines[legs] = line;
    if (legs == 0) {
      plant();
      return;
    }
    Leg space = spaces.get(legs - 1);
    for (Branch branch : branches.get(legs - 1).computeIfAbsent(line, c -> branches(legs, c))) {
      uncoupled[legs - 1] = space.sectors().get(branch.index());
      extents[legs - 1] = space.degeneracy(branch.index());
      grow(legs - 1, branch.before());
    }
  }

  private void plant() {
    int block = byBlock.size() - 1;
    List<Tree> earlier = byBlock.get(block);
    Tree last = earlier.isEmpty() ? null : earlier.get(earlier.size() - 1);
    int start = last == null ? 0 : last.start + last.size();
    Sector[] sectors = uncoupled.clone();
    Family family =
        families.computeIfAbsent(
            Arrays.asList(sectors), unseen -> new Family(families.size(), new ArrayList<>()));
    Tree tree = new Tree(block, start, family.number(), sectors, lines.clone(), extents.clone());
    earlier.add(tree);
    family.trees().add(tree);
  }

  private List<Branch> branches(int legs, Sector line) {
    List<Sector> sectors = spaces.get(legs - 1).sectors();
    List<Branch> found = new ArrayList<>();
    for (int index = 0; index < sectors.size(); index++) {
      Sector[] results = symmetry.fuse(line, symmetry.dual(sectors.get(index)));
      if (legs == 2 && results.length > 1) {
        // The first leg alone goes by the order of its space, not by that of fusion.
        boolean dual = spaces.get(0).isDual();
        Arrays.sort(results, comparing(sector -> dual ? symmetry.dual(sector) : sector));
      }
      for (Sector before : results) {
        if (census.reaches(legs - 1, before)) {
          found.add(new Branch(index, before));
        }
      }
    }
    return found;
  }
}
