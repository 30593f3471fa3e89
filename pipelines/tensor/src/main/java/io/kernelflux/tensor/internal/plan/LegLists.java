package io.kernelflux.tensor.internal.plan;

import io.kernelflux.tensor.FusionRules.Braiding;
import io.kernelflux.tensor.internal.layout.Legs;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks the lists in which an operation names legs. Messages use the names of the JSON fields. */
final class LegLists {
  private final String noun;
  private final @Nullable String[] namedIn;
  private final List<String> fields = new ArrayList<>();

  /** For lists that count {@code rank} things, each called by the noun. */
  LegLists(String noun, int rank) {
    this.noun = noun;
    this.namedIn = new String[rank];
  }

  static LegLists of(Legs legs) {
    return new LegLists("leg", legs.rank());
  }

  /** Refuses a leg that does not exist, or that this list or an earlier one has named. */
  LegLists add(String field, List<Integer> legs) {
    fields.add('"' + field + '"');
    for (int leg : legs) {
      if (leg < 0 || leg >= namedIn.length) {
        String known =
            namedIn.length == 0 ? "there are none" : "they are 0 to " + (namedIn.length - 1);
        throw new IllegalArgumentException(
            "\"%s\" names %s %d, but %s.".formatted(field, noun, leg, known));
      }
      if (namedIn[leg] != null) {
        throw new IllegalArgumentException(
            field.equals(namedIn[leg])
                ? "\"%s\" names %s %d twice.".formatted(field, noun, leg)
                : "\"%s\" and \"%s\" both name %s %d.".formatted(namedIn[leg], field, noun, leg));
      }
      namedIn[leg] = field;
    }
    return this;
  }

  void requireEveryLeg() {
    for (int leg = 0; leg < namedIn.length; leg++) {
      if (namedIn[leg] == null) {
        throw new IllegalArgumentException(
            "%s must together name every %s once, but %s %d is missing."
                .formatted(String.join(" and ", fields), noun, noun, leg));
      }
    }
  }

  static void requireSameLength(
      String one, List<Integer> ones, String other, List<Integer> others) {
    if (ones.size() != others.size()) {
      throw new IllegalArgumentException(
          "\"%s\" and \"%s\" are joined leg by leg, but name %d and %d legs."
              .formatted(one, other, ones.size(), others.size()));
    }
  }

  static void refuseAnyons(Legs legs, String kind, String wayOut) {
    if (legs.symmetry().has(Braiding.ANYONIC)) {
      throw new IllegalArgumentException(
          "\"kind\" is %s, which is undefined for the anyons of %s. %s"
              .formatted(kind, legs.symmetry(), wayOut));
    }
  }

  static void requireSameSymmetry(Legs a, Legs b) {
    if (!a.symmetry().equals(b.symmetry())) {
      throw new IllegalArgumentException(
          "The operands must have one \"symmetry\", but A has %s and B has %s."
              .formatted(a.symmetry(), b.symmetry()));
    }
  }

  static List<Integer> range(int from, int to) {
    return IntStream.range(from, to).boxed().toList();
  }

  static <T> List<T> concat(List<T> first, List<T> second) {
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }

  static List<Integer> reversed(List<Integer> legs) {
    return IntStream.range(0, legs.size()).mapToObj(i -> legs.get(legs.size() - 1 - i)).toList();
  }
}
