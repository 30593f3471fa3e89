package io.kernelflux.tensor.internal.recoupling;

import static io.kernelflux.tensor.internal.symmetry.Symbols.UNIT;

import io.kernelflux.tensor.Complex;
import io.kernelflux.tensor.FusionRules;
import io.kernelflux.tensor.internal.Allowance;
import io.kernelflux.tensor.internal.Ints;
import io.kernelflux.tensor.internal.recoupling.Route.Kind;
import io.kernelflux.tensor.internal.symmetry.Symbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The coefficients of moves that change one line of a tree. Trees share most of them, so each is
 * worked out once for a plan. Thread-safe.
 */
final class LineMoves {
  private static final int BYTES_PER_OUTCOME = 80;

  /** What a line can become. */
  record Outcome(int line, double re, double im) {}

  private final FusionRules rules;
  private final Allowance allowance;
  private final Map<Ints, List<Outcome>> known = new ConcurrentHashMap<>();
  private final Map<Ints, Double> bends = new ConcurrentHashMap<>();

  LineMoves(FusionRules rules, Allowance allowance) {
    this.rules = rules;
    this.allowance = allowance;
  }

  /** Takes leg {@code b}, which stands between lines a and c, past leg {@code d}, before line e. */
  List<Outcome> pass(Kind kind, int a, int b, int c, int d, int e) {
    int height =
        switch (kind) {
          case OVER -> 1;
          case UNDER -> -1;
          case ROTATE -> 0;
        };
    Ints key = new Ints(height, a, b, c, d, e);
    List<Outcome> outcomes = known.get(key);
    if (outcomes == null) {
      outcomes = new ArrayList<>(4);
      for (int x : rules.fuse(a, d)) {
        allowance.requireNotCancelled();
        if (Symbols.fuses(rules, x, b, e)) {
          Complex coefficient = coefficient(kind, a, b, c, d, e, x);
          outcomes.add(new Outcome(x, coefficient.re(), coefficient.im()));
        }
      }
      allowance.take(outcomes.size() + 1, BYTES_PER_OUTCOME, "their F symbols");
      known.put(key, outcomes);
    }
    return outcomes;
  }

  /** Bends leg {@code b} off the end of a tree whose last two lines are a and c. */
  double bend(int a, int b, int c, boolean dual) {
    if (b == UNIT) {
      return 1;
    }
    Ints key = new Ints(a, b, c, dual ? 1 : 0);
    Double coefficient = bends.get(key);
    if (coefficient == null) {
      allowance.take(1, BYTES_PER_OUTCOME, "their F symbols");
      double move = Math.sqrt(rules.dimension(b)) * rules.fSymbol(a, b, rules.dual(b), a, c, UNIT);
      coefficient = dual ? move * Symbols.frobeniusSchur(rules, b) : move;
      bends.put(key, coefficient);
    }
    return coefficient;
  }

  private Complex coefficient(Kind kind, int a, int b, int c, int d, int e, int x) {
    return switch (kind) {
      case OVER ->
          rules
              .rSymbol(c, d, e)
              .times(rules.fSymbol(d, a, b, e, x, c))
              .times(rules.rSymbol(a, d, x).conjugate());
      case UNDER ->
          rules
              .rSymbol(d, c, e)
              .conjugate()
              .times(rules.fSymbol(d, a, b, e, x, c))
              .times(rules.rSymbol(d, a, x));
      case ROTATE -> new Complex(rules.fSymbol(b, a, d, e, c, x), 0);
    };
  }
}
