package io.kernelflux.tensor.internal.layout;

import io.kernelflux.tensor.FusionRules;
import io.kernelflux.tensor.FusionRules.Braiding;
import io.kernelflux.tensor.ScalarType;
import io.kernelflux.tensor.internal.Allowance;
import io.kernelflux.tensor.internal.Numbers;
import io.kernelflux.tensor.internal.Sizes;
import io.kernelflux.tensor.internal.symmetry.Product;
import io.kernelflux.tensor.internal.symmetry.Sector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Spells a tensor out as a plain array. It uses no F or R symbol, so it can check what does. */
public final class Dense {
  /** A nonzero element of a tree's array: its place in the dense array, and its coupled state. */
  private record Entry(int place, int state, double value) {}

  private record Vertex(Sector a, Sector b, Sector c, int stateA, int stateB) {}

  private record Amplitude(int state, double value) {}

  /** What a number of the flat data adds to one of the array, in a block of so many states. */
  private interface Term {
    void add(int flat, int place, double weight, int states);
  }

  private final Legs legs;
  private final Product symmetry;
  private final List<Integer> shape = new ArrayList<>();
  private final int[] strides;

  /** For each leg, where each of its sectors begins along the axis. */
  private final List<Map<Sector, Integer>> starts = new ArrayList<>();

  private final Map<Vertex, List<Amplitude>> vertices = new HashMap<>();
  private final double size;

  public Dense(Legs legs) {
    this.legs = legs;
    this.symmetry = legs.symmetry();
    if (symmetry.has(Braiding.ANYONIC)) {
      throw new IllegalArgumentException(
          "\"symmetry\" is %s, and anyons have no dense array.".formatted(symmetry));
    }
    strides = new int[legs.rank()];
    double stride = 1;
    for (int leg = 0; leg < legs.rank(); leg++) {
      Leg space = legs.listed(leg);
      Map<Sector, Integer> bySector = new HashMap<>();
      double length = 0;
      for (int u = 0; u < space.sectors().size(); u++) {
        bySector.put(space.sectors().get(u), (int) length);
        length += symmetry.dimension(space.sectors().get(u)) * space.degeneracy(u);
      }
      starts.add(bySector);
      shape.add(Sizes.numbers(length, ScalarType.FLOAT64));
      strides[leg] = (int) stride;
      stride *= length;
    }
    size = stride;
  }

  public List<Integer> shape() {
    return List.copyOf(shape);
  }

  /** Column-major, with the parts of a complex number side by side. */
  public Numbers expand(Numbers data) {
    ScalarType type = data.type().withDoublePrecision();
    int parts = Sizes.parts(type);
    double[] dense = new double[Sizes.numbersOnHeap(size, type)];
    forEachTerm(parts, (flat, place, weight, states) -> dense[place] += weight * data.get(flat));
    return new Numbers(type, dense);
  }

  /** The flat data, in double precision, of the tensor that is nearest to a dense array. */
  public Numbers project(Numbers dense, int elements) {
    ScalarType type = dense.type().withDoublePrecision();
    double[] data = new double[Sizes.numbersOnHeap(elements, type)];
    forEachTerm(
        Sizes.parts(type),
        (flat, place, weight, states) -> data[flat] += weight / states * dense.get(place));
    return new Numbers(type, data);
  }

  private void forEachTerm(int parts, Term term) {
    for (Pair pair : new Layout(legs, new Allowance()).pairs()) {
      Map<Integer, List<Entry>> columns = new HashMap<>();
      for (Entry entry : entries(pair.column(), legs.codomain().size())) {
        columns.computeIfAbsent(entry.state(), unseen -> new ArrayList<>()).add(entry);
      }
      int states = states(pair.block().coupled());
      int[] rowPlaces = degeneracyPlaces(pair.row(), 0);
      int[] columnPlaces = degeneracyPlaces(pair.column(), legs.codomain().size());
      for (Entry row : entries(pair.row(), 0)) {
        for (Entry column : columns.getOrDefault(row.state(), List.of())) {
          double weight = row.value() * column.value();
          for (int j = 0; j < columnPlaces.length; j++) {
            int from = parts * (pair.offset() + pair.pitch() * j);
            int to = row.place() + column.place() + columnPlaces[j];
            for (int i = 0; i < parts * rowPlaces.length; i++) {
              term.add(from + i, parts * (to + rowPlaces[i / parts]) + i % parts, weight, states);
            }
          }
        }
      }
    }
  }

  /** Where each row or column of a tree begins in the dense array. */
  private int[] degeneracyPlaces(Tree tree, int firstLeg) {
    int[] places = new int[tree.size()];
    for (int k = 0; k < tree.legs(); k++) {
      int leg = firstLeg + k;
      int start = starts.get(leg).getOrDefault(tree.uncoupled(k), 0);
      int states = states(tree.uncoupled(k));
      int faster = tree.sizeOfFirst(k);
      for (int i = 0; i < places.length; i++) {
        places[i] += strides[leg] * (start + states * (i / faster % tree.extent(k)));
      }
    }
    return places;
  }

  private List<Entry> entries(Tree tree, int firstLeg) {
    List<Entry> entries = List.of(new Entry(0, 0, 1));
    for (int k = 0; k < tree.legs(); k++) {
      Sector u = tree.uncoupled(k);
      List<Entry> longer = new ArrayList<>();
      for (int state = 0; state < states(u); state++) {
        int place = state * strides[firstLeg + k];
        for (Amplitude own : onLeg(u, state, legs.listed(firstLeg + k).isDual())) {
          for (Entry entry : entries) {
            Vertex vertex =
                new Vertex(tree.line(k), u, tree.line(k + 1), entry.state(), own.state());
            for (Amplitude fused : fuse(vertex)) {
              double value = entry.value() * own.value() * fused.value();
              longer.add(new Entry(entry.place() + place, fused.state(), value));
            }
          }
        }
      }
      entries = longer;
    }
    return entries;
  }

  /** The states of the tree's own leg that one state of the tensor's leg stands for. */
  private List<Amplitude> onLeg(Sector u, int state, boolean dual) {
    if (!dual) {
      return List.of(new Amplitude(state, 1));
    }
    List<Amplitude> amplitudes = new ArrayList<>();
    for (int own = 0; own < states(u); own++) {
      for (Amplitude cup : fuse(new Vertex(symmetry.dual(u), u, symmetry.unit(), state, own))) {
        amplitudes.add(new Amplitude(own, Math.sqrt(states(u)) * cup.value()));
      }
    }
    return amplitudes;
  }

  private List<Amplitude> fuse(Vertex vertex) {
    return vertices.computeIfAbsent(
        vertex,
        unseen -> {
          List<Amplitude> amplitudes = new ArrayList<>();
          for (int state = 0; state < states(vertex.c()); state++) {
            double value = clebschGordan(vertex, state);
            if (value != 0) {
              amplitudes.add(new Amplitude(state, value));
            }
          }
          return amplitudes;
        });
  }

  /** The last factor's state runs fastest. */
  private double clebschGordan(Vertex vertex, int stateC) {
    Sector[] sectors = {vertex.a(), vertex.b(), vertex.c()};
    int[] rest = {vertex.stateA(), vertex.stateB(), stateC};
    int[] own = new int[3];
    double product = 1;
    for (int f = symmetry.factors().size() - 1; f >= 0; f--) {
      FusionRules rules = symmetry.factors().get(f);
      for (int i = 0; i < own.length; i++) {
        int states = (int) Math.round(rules.dimension(sectors[i].of(f)));
        own[i] = rest[i] % states;
        rest[i] /= states;
      }
      product *=
          rules.clebschGordan(
              sectors[0].of(f), sectors[1].of(f), sectors[2].of(f), own[0], own[1], own[2]);
    }
    return product;
  }

  private int states(Sector sector) {
    return (int) Math.round(symmetry.dimension(sector));
  }
}
