package io.kernelflux.tensor.internal.kernel;

import static io.kernelflux.tensor.internal.kernel.Tiler.SHARE_INTS;
import static io.kernelflux.tensor.internal.kernel.Tiler.SOURCE_INTS;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.kernelflux.ConstantArray;
import io.kernelflux.ElementType;
import io.kernelflux.tensor.internal.Allowance;
import io.kernelflux.tensor.internal.IntList;
import io.kernelflux.tensor.internal.Ints;
import io.kernelflux.tensor.internal.kernel.Tiler.Alike;
import io.kernelflux.tensor.internal.kernel.Tiler.Members;
import io.kernelflux.tensor.internal.layout.Layout;
import io.kernelflux.tensor.internal.layout.Pair;
import io.kernelflux.tensor.internal.recoupling.Matrix;
import io.kernelflux.tensor.internal.symmetry.Sector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes mixtures down as a {@link Transformer}. Good for one. */
public final class TransformerBuilder {
  /** A smaller tensor stays in the cache. */
  private static final int LARGE = 1 << 18;

  /** This many elements and terms are worth a serial group of their own, and another thread. */
  private static final int WORK_PER_SHARE = 16_384;

  private final List<Mixture> mixtures;
  private final AxisOrder order;
  private final Tiling tiling;
  private final Allowance allowance;
  private final int parts;
  private final IntList table;
  private final double[] coefficients;
  private final IntList shares = new IntList();
  private int terms;

  /** The mixtures' targets must be all the sub-blocks of a tensor. */
  public TransformerBuilder(
      List<Mixture> mixtures,
      AxisOrder order,
      boolean complex,
      Tiling tiling,
      Allowance allowance) {
    this.order = order;
    this.mixtures = mixtures;
    this.tiling = tiling;
    this.allowance = allowance;
    this.parts = complex ? 2 : 1;
    int allTerms = mixtures.stream().mapToInt(mixture -> mixture.matrix().terms()).sum();
    this.table = new IntList(allTerms);
    this.coefficients = new double[parts * allTerms];
  }

  /** For a target that has its source's legs, in another order. */
  public Transformer build(Layout source, Layout target) {
    int elements = target.size();
    boolean cuts = tiling == Tiling.SERIAL && elements >= LARGE;
    Optional<Slabs> slabs = cuts ? Slabs.of(order, source, target) : Optional.empty();
    return slabs.isPresent() ? buildInSlabs(slabs.get(), elements) : build(elements);
  }

  /** For a target of that many elements. */
  public Transformer build(int elements) {
    Tiler tiler = new Tiler(table, tiling, elements, allowance);
    addByExtents(mixtures).forEach(tiler::cover);
    if (tiling == Tiling.WIDE) {
      return finish(tiler, elements, tiler.count());
    }
    long tiles = tiler.count();
    int groups = (int) Math.min(tiles, 1 + ((long) elements + terms) / WORK_PER_SHARE);
    for (int group = 0; group < groups; group++) {
      shares.add((int) (tiles * group / groups)).add((int) (tiles * (group + 1) / groups));
      shares.addAll(new int[SHARE_INTS - 2]);
    }
    return finish(tiler, elements, groups);
  }

  private Transformer buildInSlabs(Slabs slabs, int elements) {
    Tiler tiler = new Tiler(table, tiling, elements, allowance);
    mixtures.stream()
        .collect(groupingBy(slabs::sectorsOf, LinkedHashMap::new, toList()))
        .forEach((sectors, some) -> addSlabs(slabs, sectors, addByExtents(some), tiler));
    return finish(tiler, elements, shares.size() / SHARE_INTS);
  }

  /**
   * Makes a share of each slab with these sectors. Those of equal thickness have the same tiles.
   */
  private void addSlabs(Slabs slabs, List<Sector> sectors, List<Alike> kinds, Tiler tiler) {
    int extent = slabs.extent(sectors);
    int usual = slabs.thickness(sectors);
    int firstStrip = table.size();
    slabs.addStrips(table, sectors);
    int[] strips = {firstStrip, table.size()};
    int firstTile = 0;
    for (int place = 0; place < extent; place += usual) {
      int thickness = Math.min(usual, extent - place);
      if (place == 0 || thickness < usual) {
        firstTile = tiler.count();
        tiler.coverSlab(kinds, slabs.leg(), thickness);
      }
      tiler.reserve(SHARE_INTS);
      shares.add(firstTile).add(tiler.count()).add(place).add(thickness).add(extent).addAll(strips);
    }
  }

  private Transformer finish(Tiler tiler, int elements, int groups) {
    table.addAll(shares);
    int firstTile = table.size();
    tiler.addTilesToTable();
    return new Transformer(
        Transformer.kernels(tiling, mixtures, elements >= LARGE),
        ConstantArray.withoutCopy(ElementType.INT, table.toArray()),
        firstTile,
        groups,
        ConstantArray.withoutCopy(ElementType.DOUBLE, coefficients),
        parts,
        1);
  }

  /** Writes the records of these mixtures, with those of equal extents together. */
  private List<Alike> addByExtents(List<Mixture> some) {
    Map<Ints, List<Mixture>> byExtents = new LinkedHashMap<>();
    for (Mixture mixture : some) {
      Ints extents = new Ints(mixture.targets().get(0).extents());
      byExtents.computeIfAbsent(extents, unseen -> new ArrayList<>()).add(mixture);
    }
    List<Alike> kinds = new ArrayList<>();
    for (List<Mixture> alike : byExtents.values()) {
      // Then mixtures that need no sums share their tiles only with each other.
      alike.sort(Comparator.comparingInt(Mixture::width));
      kinds.add(new Alike(order.axes(alike.get(0).targets().get(0).extents()), addMembers(alike)));
    }
    return kinds;
  }

  /** All sources and then all targets, so that neighbours can share a tile. */
  private List<Members> addMembers(List<Mixture> alike) {
    int sources = table.size();
    for (Mixture mixture : alike) {
      for (int value : mixture.sources()) {
        table.add(value);
      }
    }
    List<Members> members = new ArrayList<>();
    for (Mixture mixture : alike) {
      int staged = mixture.width() <= tiling.maxStaged() ? mixture.sourceCount() : 0;
      members.add(new Members(sources, staged, table.size(), mixture.targets().size()));
      addTargets(mixture, sources);
      sources += SOURCE_INTS * mixture.sourceCount();
    }
    return members;
  }

  private void addTargets(Mixture mixture, int sources) {
    Matrix matrix = mixture.matrix();
    for (int row = 0; row < matrix.rows(); row++) {
      Pair target = mixture.targets().get(row);
      table.add(target.offset()).add(target.pitch()).add(terms);
      for (int term = matrix.start(row); term < matrix.start(row + 1); term++, terms++) {
        table.set(terms, sources + SOURCE_INTS * matrix.column(term));
        coefficients[parts * terms] = matrix.re(term);
        if (parts == 2) {
          coefficients[2 * terms + 1] = matrix.im(term);
        }
      }
      table.add(terms);
    }
  }
}
