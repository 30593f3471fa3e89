package io.kernelflux.tensor.internal.recoupling;

import io.kernelflux.tensor.FusionRules;
import io.kernelflux.tensor.internal.Allowance;
import io.kernelflux.tensor.internal.Ints;
import io.kernelflux.tensor.internal.recoupling.LineMoves.Outcome;
import io.kernelflux.tensor.internal.recoupling.Route.Kind;
import io.kernelflux.tensor.internal.symmetry.Symbols;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Takes source trees along a route, all at once. A tree is its path of lines round the ring, and
 * each path that is reached has a weight for each source: real parts, then any imaginary ones.
 */
final class Superposition {
  private final FusionRules rules;
  private final LineMoves moves;
  private final Allowance allowance;
  private final boolean complex;
  private final int sources;
  private final int[] sectors;
  private final boolean[] flags;
  private Map<Ints, double[]> weights = new HashMap<>();

  /** Begins with the sources, whose legs have these sectors in the ring. */
  Superposition(
      FusionRules rules, LineMoves moves, Allowance allowance, int[] sectors, List<Ints> paths) {
    this.rules = rules;
    this.moves = moves;
    this.allowance = allowance;
    this.complex = rules.braiding() == FusionRules.Braiding.ANYONIC;
    this.sources = paths.size();
    this.sectors = sectors.clone();
    this.flags = new boolean[sectors.length];
    for (int source = 0; source < sources; source++) {
      double[] own = newWeights();
      own[source] = 1;
      weights.put(paths.get(source), own);
    }
  }

  /** The weights of each target's path. */
  Map<Ints, double[]> follow(Route route) {
    for (int at = 0; at < flags.length; at++) {
      flags[at] = route.flags.get(at);
    }
    weights.forEach((path, own) -> scale(own, bendIntoRing(path, route.sourceCodomain)));
    for (Route.Move move : route.moves) {
      allowance.requireNotCancelled();
      if (move.kind() == Kind.ROTATE) {
        rotate();
      } else {
        pass(move.kind(), move.line());
      }
    }
    weights.forEach((path, own) -> scale(own, bendOutOfRing(path, route.targetCodomain)));
    return weights;
  }

  private double bendIntoRing(Ints path, int codomain) {
    double product = 1;
    for (int at = codomain; at < sectors.length; at++) {
      product *= moves.bend(path.get(at + 1), rules.dual(sectors[at]), path.get(at), !flags[at]);
    }
    return product;
  }

  private double bendOutOfRing(Ints path, int codomain) {
    double product = 1;
    for (int at = codomain; at < sectors.length; at++) {
      product *= moves.bend(path.get(at), sectors[at], path.get(at + 1), flags[at]);
    }
    return product;
  }

  /** The first leg passes each other in turn, by F moves alone. */
  private void rotate() {
    double sign = Symbols.frobeniusSchur(rules, sectors[0]);
    weights.values().forEach(own -> scale(own, sign));
    for (int line = 1; line < sectors.length; line++) {
      pass(Kind.ROTATE, line);
    }
  }

  /** Exchanges the legs on either side of a line, which is the only one to change. */
  private void pass(Kind kind, int line) {
    int left = sectors[line - 1];
    int right = sectors[line];
    Map<Ints, double[]> next = new HashMap<>(2 * sources);
    weights.forEach(
        (path, own) -> {
          for (Outcome outcome :
              moves.pass(
                  kind, path.get(line - 1), left, path.get(line), right, path.get(line + 1))) {
            add(
                outcome,
                own,
                next.computeIfAbsent(path.with(line, outcome.line()), p -> newWeights()));
          }
        });
    weights = next;
    sectors[line - 1] = right;
    sectors[line] = left;
    boolean leftFlag = flags[line - 1];
    flags[line - 1] = flags[line];
    flags[line] = leftFlag;
  }

  private void add(Outcome factor, double[] from, double[] to) {
    double re = factor.re();
    for (int i = 0; i < to.length; i++) {
      to[i] += re * from[i];
    }
    if (complex) {
      for (int i = 0; i < sources; i++) {
        to[i] -= factor.im() * from[sources + i];
        to[sources + i] += factor.im() * from[i];
      }
    }
  }

  private double[] newWeights() {
    return new double[complex ? 2 * sources : sources];
  }

  private static void scale(double[] own, double factor) {
    for (int i = 0; i < own.length; i++) {
      own[i] *= factor;
    }
  }
}
