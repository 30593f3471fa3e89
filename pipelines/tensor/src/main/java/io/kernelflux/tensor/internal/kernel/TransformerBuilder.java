package io.kernelflux.tensor.internal.kernel;

import static io.kernelflux.tensor.internal.kernel.TransformTable.SOURCE_INTS;

import io.kernelflux.tensor.internal.Allowance;
import io.kernelflux.tensor.internal.IntList;
import io.kernelflux.tensor.internal.Ints;
import io.kernelflux.tensor.internal.kernel.Tiler.Members;
import io.kernelflux.tensor.internal.layout.Pair;
import io.kernelflux.tensor.internal.recoupling.Matrix;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes mixtures down as a {@link Transformer}. Good for one. */
public final class TransformerBuilder {
  private final List<Mixture> mixtures;
  private final Tiling tiling;
  private final Allowance allowance;
  private final boolean abelian;
  private final int parts;
  private final IntList table;
  private final double[] coefficients;
  private int terms;

  /** The mixtures' targets must be all the sub-blocks of a tensor. */
  public TransformerBuilder(
      List<Mixture> mixtures, boolean complex, Tiling tiling, Allowance allowance) {
    this.mixtures = mixtures;
    this.tiling = tiling;
    this.allowance = allowance;
    this.abelian = mixtures.stream().allMatch(Mixture::isOneToOne);
    this.parts = complex ? 2 : 1;
    int allTerms = mixtures.stream().mapToInt(mixture -> mixture.matrix().terms()).sum();
    this.table = new IntList(abelian ? 0 : allTerms);
    this.coefficients = new double[parts * allTerms];
  }

  /** For a target of that many elements. */
  public Transformer build(AxisOrder order, int elements) {
    Map<Ints, List<Mixture>> byExtents = new LinkedHashMap<>();
    for (Mixture mixture : mixtures) {
      Ints extents = new Ints(mixture.targets().get(0).extents());
      byExtents.computeIfAbsent(extents, unseen -> new ArrayList<>()).add(mixture);
    }
    Tiler tiler = new Tiler(table, tiling, elements, allowance);
    for (List<Mixture> alike : byExtents.values()) {
      // Then mixtures that need no sums share their tiles only with each other.
      alike.sort(Comparator.comparingInt(Mixture::width));
      tiler.cover(order.axes(alike.get(0).targets().get(0).extents()), addMembers(alike));
    }
    int tiles = tiler.finish();
    return new Transformer(
        abelian,
        table.toArray(),
        tiles,
        tiling.groupsFor(tiles, (long) elements + terms),
        coefficients,
        parts);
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
        if (!abelian) {
          table.set(terms, sources + SOURCE_INTS * matrix.column(term));
        }
        coefficients[parts * terms] = matrix.re(term);
        if (parts == 2) {
          coefficients[2 * terms + 1] = matrix.im(term);
        }
      }
      table.add(terms);
    }
  }
}
