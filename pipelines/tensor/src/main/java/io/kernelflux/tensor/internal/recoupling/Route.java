package io.kernelflux.tensor.internal.recoupling;

import io.kernelflux.tensor.internal.layout.Legs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The elementary moves of one rearrangement. They act on the <em>ring</em>, in which the domain is
 * bent round to follow the codomain, last leg first. A route knows no sector and no degeneracy.
 */
public final class Route {
  enum Kind {
    /** Exchanges two neighbours, the left one passing over the other. */
    OVER,
    UNDER,
    /** Takes the first leg round the back to the end, without a crossing. */
    ROTATE
  }

  /** A crossing is that of the legs on either side of this line. */
  record Move(Kind kind, int line) {}

  final List<Move> moves;

  /** By position in the source's ring: the dual flag once the leg is there. */
  final List<Boolean> flags;

  final int sourceCodomain;
  final int targetCodomain;
  private final int hash;

  private Route(Legs source, List<Move> moves, int targetCodomain) {
    this.moves = moves;
    this.flags =
        ringOf(source).stream()
            .map(leg -> source.listed(leg).isDual() == source.isInCodomain(leg))
            .toList();
    this.sourceCodomain = source.codomain().size();
    this.targetCodomain = targetCodomain;
    this.hash = List.of(moves, flags, sourceCodomain, targetCodomain).hashCode();
  }

  /**
   * Moves each leg leftwards to its place. Of two that cross, the one of lower level is on top.
   *
   * @param levels by source leg, or none where over and under are the same
   */
  public static Route braid(
      Legs source, List<Integer> codomain, List<Integer> domain, List<Integer> levels) {
    List<Integer> ring = ringOf(source);
    List<Integer> target = ring(codomain, domain);
    List<Move> moves = new ArrayList<>();
    for (int place = 0; place < ring.size(); place++) {
      for (int at = ring.indexOf(target.get(place)); at > place; at--) {
        moves.add(new Move(crossing(ring.get(at - 1), ring.get(at), levels), at));
        Collections.swap(ring, at - 1, at);
      }
    }
    return new Route(source, moves, codomain.size());
  }

  public static Route transpose(Legs source, List<Integer> codomain, List<Integer> domain) {
    List<Integer> ring = ringOf(source);
    List<Integer> target = ring(codomain, domain);
    int turns = ring.isEmpty() ? 0 : ring.indexOf(target.get(0));
    Collections.rotate(ring, -turns);
    if (!ring.equals(target)) {
      throw new IllegalArgumentException(
          ("A transpose keeps the legs' cyclic order, %s, but \"codomain\" followed by \"domain\""
                  + " reversed is %s. Use permute or braid to cross legs.")
              .formatted(ringOf(source), target));
    }
    return new Route(source, Collections.nCopies(turns, new Move(Kind.ROTATE, 0)), codomain.size());
  }

  /** The legs in the order of their ring. */
  public static List<Integer> ringOf(Legs legs) {
    List<Integer> ring = new ArrayList<>();
    for (int at = 0; at < legs.rank(); at++) {
      ring.add(legAt(at, legs.codomain().size(), legs.rank()));
    }
    return ring;
  }

  static int legAt(int position, int codomain, int rank) {
    return position < codomain ? position : rank - 1 - position + codomain;
  }

  /** Whether any move changes this line, or reads it in another place. */
  boolean touches(int line) {
    for (Move move : moves) {
      if (move.kind() == Kind.ROTATE || move.line() == line) {
        return true;
      }
    }
    return false;
  }

  private static List<Integer> ring(List<Integer> codomain, List<Integer> domain) {
    List<Integer> ring = new ArrayList<>(domain);
    Collections.reverse(ring);
    ring.addAll(0, codomain);
    return ring;
  }

  private static Kind crossing(int left, int right, List<Integer> levels) {
    int order = levels.isEmpty() ? -1 : levels.get(left).compareTo(levels.get(right));
    if (order == 0) {
      throw new IllegalArgumentException(
          "Legs %d and %d cross, but \"levels\" gives both %d. Anyons need to know which is on top."
              .formatted(left, right, levels.get(left)));
    }
    return order < 0 ? Kind.OVER : Kind.UNDER;
  }

  long bytes() {
    return 200 + 30L * moves.size();
  }

  @Override
  public boolean equals(Object other) {
    return this == other
        || (other instanceof Route that
            && sourceCodomain == that.sourceCodomain
            && targetCodomain == that.targetCodomain
            && flags.equals(that.flags)
            && moves.equals(that.moves));
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
