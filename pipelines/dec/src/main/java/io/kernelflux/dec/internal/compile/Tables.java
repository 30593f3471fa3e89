package io.kernelflux.dec.internal.compile;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.kernelflux.ConstantArray;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.ElementType;
import io.kernelflux.dec.internal.graph.Op;
import io.kernelflux.dec.internal.linear.LinearSystem;
import io.kernelflux.dec.internal.mesh.Lazy;
import io.kernelflux.dec.internal.mesh.Permutation;
import io.kernelflux.dec.internal.operators.Domain;
import io.kernelflux.dec.internal.operators.Hop;
import io.kernelflux.dec.internal.operators.Relation;
import io.kernelflux.dec.internal.operators.Rows;
import io.kernelflux.dec.internal.operators.Space;
import io.kernelflux.dec.internal.operators.SparseRow;
import io.kernelflux.dec.internal.operators.Stencil;
import io.kernelflux.internal.host.Heap;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

/**
 * The tables of one mesh. Each is filled when a device first needs it, and then lives in that
 * device's cache of constants. Thread-safe.
 */
public final class Tables {
  /**
   * A signed neighbour is stored as {@code index << SIGN_BITS | (sign + 1)}; padding has sign 0.
   */
  static final int SIGN_BITS = 2;

  private enum Kind {
    NEIGHBOURS,
    SIGNED_NEIGHBOURS,
    OFFSETS,
    SIGNS,
    STARTS,
    WEIGHTS
  }

  private record Key(Kind kind, Object subject, Object layout) {}

  /** Takes the entries of a table. Padding repeats the row's first column, with weight 0. */
  private interface Slots {
    void put(int slot, int column, double weight);
  }

  private final Domain domain;
  private final Map<Hop, Boolean> nearFaces = new ConcurrentHashMap<>();
  private final Map<List<?>, ConstantArray<?>> sources = new ConcurrentHashMap<>();
  private final Map<Relation, Shape> shapes = new ConcurrentHashMap<>();

  private final Lazy<Optional<Lattice>> lattice;
  private final Map<List<?>, Optional<Runs>> runs = new ConcurrentHashMap<>();

  /** Plans hold their tables, so a table that no plan uses is forgotten. */
  private final Cache<Key, ConstantArray<?>> tables =
      Caffeine.newBuilder().weakValues().executor(Runnable::run).build();

  private final Cache<Op.Solve, LinearSystem> systems =
      Caffeine.newBuilder().weakValues().executor(Runnable::run).build();

  /** Weights that compiling has needed wait here for the device that asks for them first. */
  private final Cache<Stencil, double[]> earlyWeights =
      Caffeine.newBuilder().softValues().executor(Runnable::run).build();

  public Tables(Domain domain) {
    this.domain = domain;
    this.lattice = new Lazy<>(() -> Lattice.of(domain.complex()));
  }

  public Domain domain() {
    return domain;
  }

  /** On a renumbered mesh: each entry's index for the user if inward, or else the reverse. */
  public ConstantArray<?> sources(Space space, boolean inward) {
    return sources.computeIfAbsent(
        List.of(space, inward),
        unknown -> {
          Permutation order = domain.complex().order(space.dimension()).orElseThrow();
          int length = domain.length(space);
          return ConstantArray.computed(
              ElementType.INT, length, () -> (inward ? order : order.inverse()).sources(length));
        });
  }

  LinearSystem system(Op.Solve solve) {
    return systems.get(solve, unknown -> LinearSystem.of(solve, domain));
  }

  Shape shape(Relation relation) {
    return shapes.computeIfAbsent(relation, unknown -> Shape.of(relation, domain));
  }

  Optional<Lattice> lattice() {
    return lattice.get();
  }

  /** Finding them walks the mesh. */
  Optional<Runs> runs(Pattern pattern, int parts) {
    return runs.computeIfAbsent(
        List.of(pattern.lookups(), pattern.period(0), parts), unknown -> Runs.of(pattern, parts));
  }

  /** The index of each neighbour, with its sign if that is asked for. */
  ConstantArray<?> neighbours(Relation relation, boolean signed, boolean sequential) {
    Shape shape = shape(relation);
    int length = length(shape, relation);

    return indices(
        new Key(signed ? Kind.SIGNED_NEIGHBOURS : Kind.NEIGHBOURS, relation, sequential),
        length,
        () -> {
          int[] table = new int[length];
          fill(
              relation,
              relation.rows(domain),
              sequential,
              (slot, column, sign) -> table[slot] = signed ? withSign(column, (int) sign) : column);
          return table;
        });
  }

  /**
   * Whether a row is stored as its {@linkplain #firstFaces first face} and the {@linkplain #offsets
   * offsets} of the others. On the JVM, longer rows than an edge's are bound by instructions rather
   * than by memory, and adding offsets only slows them.
   */
  boolean isNarrow(Relation relation, boolean sequential) {
    int width = relation.fixedWidth();
    return (width == 2 || (width > 2 && !sequential))
        && nearFaces.computeIfAbsent(
            relation.hops().get(0), hop -> areNear(faces(relation), width));
  }

  /** As {@link #neighbours}, for the first slot of each row alone. */
  ConstantArray<?> firstFaces(Relation relation, boolean signed) {
    int width = relation.fixedWidth();
    int rows = length(shape(relation), relation) / width;
    return indices(
        new Key(signed ? Kind.SIGNED_NEIGHBOURS : Kind.NEIGHBOURS, relation, Kind.OFFSETS),
        rows,
        () -> {
          int[] faces = faces(relation);
          byte[] signs = domain.complex().cellSigns();
          int[] table = new int[rows];
          Arrays.setAll(
              table, i -> signed ? withSign(faces[width * i], signs[i]) : faces[width * i]);
          return table;
        });
  }

  /** How far each row's second face is from its first, then each row's third, and so on. */
  ConstantArray<?> offsets(Relation relation) {
    int width = relation.fixedWidth();
    int rows = shape(relation).rows();
    Supplier<short[]> offsets =
        () -> {
          int[] faces = faces(relation);
          short[] table = new short[(width - 1) * rows];
          for (int k = 1; k < width; k++) {
            for (int i = 0; i < rows; i++) {
              table[(k - 1) * rows + i] = (short) (faces[width * i + k] - faces[width * i]);
            }
          }
          return table;
        };
    return tables.get(
        new Key(Kind.OFFSETS, relation, true),
        unknown -> ConstantArray.computed(ElementType.SHORT, (width - 1) * rows, offsets));
  }

  /** The signs, by the low bits of a signed neighbour. */
  ConstantArray<?> signs(Target target) {
    return tables.get(
        new Key(Kind.SIGNS, domain, target),
        unknown ->
            ConstantArray.of(ElementType.DOUBLE, new double[] {-1, 0, 1})
                .withPrecision(target.real()));
  }

  /** The slot at which each row's overflow begins, and that at which the last row's ends. */
  ConstantArray<?> starts(Relation relation) {
    Shape shape = shape(relation);
    return indices(
        new Key(Kind.STARTS, relation, true),
        shape.rows() + 1,
        () -> {
          IntUnaryOperator lengths = relation.lengths(domain);
          int[] starts = new int[shape.rows() + 1];
          starts[0] = shape.rows() * shape.width();
          for (int i = 0; i < shape.rows(); i++) {
            starts[i + 1] = starts[i] + Math.max(0, lengths.applyAsInt(i) - shape.width());
          }
          return starts;
        });
  }

  /** The weight of each neighbour, in the slot that {@link #neighbours} gives it. */
  ConstantArray<?> weights(Stencil stencil, Target target) {
    stencil.factors().forEach(factor -> factor.check(domain));
    int length = length(shape(stencil.relation()), stencil.relation());
    Supplier<double[]> weights =
        () -> {
          double[] early = target.sequential() ? earlyWeights.asMap().remove(stencil) : null;
          return early != null ? early : fillWeights(stencil, target.sequential());
        };
    return tables.get(
        new Key(Kind.WEIGHTS, stencil, target),
        unknown ->
            ConstantArray.computed(ElementType.DOUBLE, length, weights)
                .withPrecision(target.real()));
  }

  /** The values of {@link #weights} for a sequential target. Nothing may change them. */
  double[] weightsNow(Stencil stencil) {
    return earlyWeights.get(stencil, unknown -> fillWeights(stencil, true));
  }

  private double[] fillWeights(Stencil stencil, boolean sequential) {
    Relation relation = stencil.relation();
    double[] table = new double[length(shape(relation), relation)];
    fill(relation, inOrder(stencil), sequential, (slot, column, weight) -> table[slot] = weight);
    return table;
  }

  int[] faces(Relation relation) {
    return relation.hops().get(0).faceTuples(domain.complex());
  }

  private static boolean areNear(int[] tuples, int width) {
    for (int first = 0; first < tuples.length; first += width) {
      for (int k = 1; k < width; k++) {
        if (Math.abs(tuples[first + k] - tuples[first]) > Short.MAX_VALUE) {
          return false;
        }
      }
    }
    return true;
  }

  private static int withSign(int index, int sign) {
    return index << SIGN_BITS | (sign + 1);
  }

  private Rows inOrder(Stencil stencil) {
    Rows weights = stencil.rows(domain);
    if (stencil.followsRelation()) {
      return weights;
    }
    Rows order = stencil.relation().rows(domain);
    return (sum, row, scale) -> {
      order.addTo(sum, row, 0);
      weights.addTo(sum, row, scale);
    };
  }

  private ConstantArray<?> indices(Key key, int length, Supplier<int[]> values) {
    return tables.get(key, unknown -> ConstantArray.computed(ElementType.INT, length, values));
  }

  private void fill(Relation relation, Rows rows, boolean sequential, Slots slots) {
    Shape shape = shape(relation);
    SparseRow row = new SparseRow(domain.length(relation.to()));
    int overflow = shape.rows() * shape.width();
    for (int i = 0; i < shape.rows(); i++) {
      row.set(rows, i);
      for (int k = 0; k < row.size(); k++) {
        int slot = k < shape.width() ? shape.slot(i, k, sequential) : overflow++;
        slots.put(slot, row.column(k), row.weight(k));
      }
      for (int k = row.size(); k < shape.width(); k++) {
        slots.put(shape.slot(i, k, sequential), row.column(0), 0);
      }
    }
  }

  private int length(Shape shape, Relation relation) {
    if (shape.slots() > Heap.MAX_ARRAY_LENGTH
        || domain.length(relation.to()) > Integer.MAX_VALUE >> SIGN_BITS) {
      throw new DeviceMemoryException(
          "The mesh is too large: a table of %d neighbours among %d %s is beyond 32-bit indices."
              .formatted(shape.slots(), domain.length(relation.to()), relation.to()));
    }
    return (int) shape.slots();
  }
}
