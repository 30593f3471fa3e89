package io.kernelflux.tensor.internal.layout;

import io.kernelflux.tensor.ScalarType;
import io.kernelflux.tensor.internal.Allowance;
import io.kernelflux.tensor.internal.Sizes;
import io.kernelflux.tensor.internal.symmetry.Sector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Where a tensor's matrices lie in its flat data. That is known without listing any tree. */
public final class Blocks {
  /** The column-major matrix of one coupled sector. */
  public record Block(Sector coupled, int start, int rows, int columns) {}

  final Census codomain;
  final Census domain;

  private final List<Block> blocks = new ArrayList<>();
  private final int size;
  private double trees;
  private double pairs;

  /**
   * Counts the blocks of these spaces.
   *
   * @throws IllegalArgumentException if the data would not fit an array
   */
  public Blocks(Legs legs, Allowance allowance) {
    codomain = new Census(legs.symmetry(), legs.codomain(), allowance);
    domain = new Census(legs.symmetry(), legs.domain(), allowance);
    SortedMap<Sector, Census.Count> sorted = new TreeMap<>(codomain.coupled());
    double start = 0;
    for (var entry : sorted.entrySet()) {
      Census.Count rows = entry.getValue();
      Census.Count columns = domain.coupled().get(entry.getKey());
      if (columns != null) {
        blocks.add(new Block(entry.getKey(), (int) start, (int) rows.size, (int) columns.size));
        start += rows.size * columns.size;
        trees += rows.trees + columns.trees;
        pairs += rows.trees * columns.trees;
      }
    }
    size = Sizes.numbers(start, ScalarType.FLOAT64);
  }

  /** In sector order. */
  public List<Block> list() {
    return Collections.unmodifiableList(blocks);
  }

  /**
   * Like {@link #list}, with an empty block for each sector that only the codomain or only the
   * domain fuses to.
   */
  public List<Block> withEmpty() {
    SortedMap<Sector, Block> all = new TreeMap<>();
    codomain.coupled().forEach((c, rows) -> all.put(c, new Block(c, 0, (int) rows.size, 0)));
    domain.coupled().forEach((c, columns) -> all.put(c, new Block(c, 0, 0, (int) columns.size)));
    blocks.forEach(block -> all.put(block.coupled(), block));
    return List.copyOf(all.values());
  }

  /** The number of elements. */
  public int size() {
    return size;
  }

  /** The number of sub-blocks. */
  public int pairs() {
    return (int) pairs;
  }

  /** The first sector that the domain fuses to in more ways than the codomain. */
  public Optional<Sector> sectorWithoutRoom() {
    Census.Count none = new Census.Count();
    return domain.coupled().entrySet().stream()
        .filter(
            each ->
                each.getValue().size > codomain.coupled().getOrDefault(each.getKey(), none).size)
        .map(Map.Entry::getKey)
        .min(Comparator.naturalOrder());
  }

  double trees() {
    return trees;
  }
}
