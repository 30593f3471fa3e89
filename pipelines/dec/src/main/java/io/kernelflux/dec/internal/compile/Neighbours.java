package io.kernelflux.dec.internal.compile;

import static java.util.Objects.requireNonNull;

import io.kernelflux.ConstantArray;
import io.kernelflux.dec.internal.compile.Site.Slot;
import io.kernelflux.dec.internal.operators.Hop;
import io.kernelflux.dec.internal.operators.Relation;
import io.kernelflux.dec.internal.operators.Space;
import io.kernelflux.dec.internal.operators.Stencil;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes how a kernel finds a row's neighbours, signs and weights: in tables or, in the periods of
 * a run, as constants.
 */
final class Neighbours {
  static final Relation VERTEX_EDGES = Relation.of(Hop.cofaces(0));

  private final Source source;
  private final Tables tables;
  private final Target target;
  private final @Nullable Pattern pattern;
  private final int part;

  /** For rows that have no model. */
  Neighbours(Source source, Tables tables, Target target) {
    this(source, tables, target, null, 0);
  }

  /** For a period of the run in one part of the rows. */
  Neighbours(Source source, Tables tables, Target target, @Nullable Pattern pattern, int part) {
    this.source = source;
    this.tables = tables;
    this.target = target;
    this.pattern = pattern;
    this.part = part;
  }

  /** The variable that holds the shift of a pattern's space. */
  static String shift(int part, int space) {
    return "shift" + part + "_" + space;
  }

  /** The entry that the run has in the place of one of the pattern's. */
  Site shifted(Space space, int model) {
    String shift = shift(part, requireNonNull(pattern).numberOf(space));
    return new Site(source.let("int", shift + " + " + model), OptionalInt.of(model), null);
  }

  /** The slots that are read with no loop. */
  List<Slot> slots(Relation relation, Site row) {
    int width = known(relation, row).map(List::size).orElse(tables.shape(relation).width());
    return IntStream.range(0, width).mapToObj(k -> slot(relation, row, k)).toList();
  }

  /** Whether the row may have neighbours beyond those slots. */
  boolean overflows(Relation relation, Site row) {
    Shape shape = tables.shape(relation);
    return (shape.width() == 0 || shape.hasLoop()) && known(relation, row).isEmpty();
  }

  Slot slot(Relation relation, Site row, int k) {
    Shape shape = tables.shape(relation);
    String index = row.index();
    if (shape.isSideBySide(target.sequential())) {
      index = shape.width() + " * " + index + " + " + k;
    } else if (k > 0) {
      index = k + " * " + source.count(relation.from(), shape.rows()) + " + " + index;
    }
    return new Slot(row, OptionalInt.of(k), index);
  }

  /** The neighbour in a slot, from the table with signs if the kernel needs those too. */
  Site in(Relation relation, boolean signed, Slot slot) {
    Site site =
        known(relation, slot)
            .map(neighbour -> shifted(relation.to(), neighbour.row()))
            .orElseGet(() -> Site.at(listed(relation, signed, slot)));
    return relation.equals(VERTEX_EDGES) ? new Site(site.index(), site.model(), slot) : site;
  }

  String sign(Relation relation, Slot slot) {
    return known(relation, slot)
        .map(neighbour -> constant(neighbour.sign()))
        .orElseGet(() -> listedSign(relation, slot));
  }

  String weight(Stencil stencil, Slot slot) {
    return knownWeight(stencil, slot)
        .map(Neighbours::constant)
        .orElseGet(() -> listedWeight(stencil, slot));
  }

  /** The weight without its sign. HotSpot would not take that off a constant ahead of the loop. */
  String magnitude(Stencil stencil, Slot slot) {
    return knownWeight(stencil, slot)
        .map(weight -> constant(Math.abs(weight)))
        .orElseGet(() -> "fabs(" + listedWeight(stencil, slot) + ")");
  }

  private Optional<Double> knownWeight(Stencil stencil, Slot slot) {
    if (pattern == null || !pattern.isUniform() || known(stencil.relation(), slot).isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        pattern.weights(stencil, slot.row().model().orElseThrow())[slot.k().orElseThrow()]);
  }

  private Optional<Pattern.Neighbour> known(Relation relation, Slot slot) {
    return known(relation, slot.row()).map(all -> all.get(slot.k().orElseThrow()));
  }

  /** A row that overflows its table's width is left to the loop. */
  private Optional<List<Pattern.Neighbour>> known(Relation relation, Site row) {
    if (row.model().isEmpty() || !Lattice.covers(relation.to())) {
      return Optional.empty();
    }
    return Optional.of(requireNonNull(pattern).neighbours(relation, row.model().getAsInt()))
        .filter(all -> all.size() <= tables.shape(relation).width());
  }

  private String listed(Relation relation, boolean signed, Slot slot) {
    if (tables.isNarrow(relation, target.sequential()) && slot.k().orElseThrow() > 0) {
      String first = listed(relation, signed, slot(relation, slot.row(), 0));
      String offsets = source.table(tables.offsets(relation));
      String rows = source.count(relation.from(), tables.shape(relation).rows());
      return source.let("int", "%s + %s[%s - %s]".formatted(first, offsets, slot.index(), rows));
    }
    String entry = entry(relation, signed, slot);
    return signed ? source.let("int", entry + " >> " + Tables.SIGN_BITS) : entry;
  }

  private String listedSign(Relation relation, Slot slot) {
    int mask = (1 << Tables.SIGN_BITS) - 1;
    String code = entry(relation, true, slot) + " & " + mask;
    // Java 17 converts an int with an instruction that makes each row wait for the row before.
    return source.let(
        "REAL",
        target.sequential()
            ? source.table(tables.signs(target)) + "[" + code + "]"
            : "(" + code + ") - 1");
  }

  private String listedWeight(Stencil stencil, Slot slot) {
    return source.let(
        "REAL", source.table(tables.weights(stencil, target)) + "[" + slot.index() + "]");
  }

  private String entry(Relation relation, boolean signed, Slot slot) {
    ConstantArray<?> table =
        tables.isNarrow(relation, target.sequential())
            ? tables.firstFaces(relation, signed)
            : tables.neighbours(relation, signed, target.sequential());
    return source.let("int", source.table(table) + "[" + slot.index() + "]");
  }

  private static String constant(double value) {
    return "real(" + value + ")";
  }
}
