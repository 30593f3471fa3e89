package io.kernelflux.tensor.internal.plan;

import io.kernelflux.tensor.internal.layout.Legs;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A network in index notation, such as {@code "a s; b, conj(a s; c) -> c; b"}.
 *
 * @param codomain like {@code domain}, the result's indices
 */
public record Notation(List<Term> terms, List<String> codomain, List<String> domain) {
  private static final int MAX_TERMS = 256;
  private static final int UNSTATED = -1;
  private static final Pattern CONJUGATED = Pattern.compile("conj\\s*\\((.*)\\)", Pattern.DOTALL);
  private static final Pattern INDEX = Pattern.compile("-?[\\p{L}\\p{N}_']+");
  private static final Pattern OPEN = Pattern.compile("-\\d{1,9}");

  /**
   * One tensor's indices, leg by leg.
   *
   * @param codomainRank how many stand before the semicolon, if there is one
   */
  record Term(List<String> indices, int codomainRank, boolean conjugated) {
    void requireSuits(Legs legs, int number) {
      if (indices.size() != legs.rank()
          || (codomainRank != UNSTATED && codomainRank != legs.codomain().size())) {
        throw new IllegalArgumentException(
            "Tensor %d has the indices \"%s\", but %d legs in its codomain and %d in its domain."
                .formatted(number, this, legs.codomain().size(), legs.domain().size()));
      }
    }

    @Override
    public String toString() {
      return codomainRank == UNSTATED
          ? String.join(" ", indices)
          : String.join(" ", indices.subList(0, codomainRank))
              + "; "
              + String.join(" ", indices.subList(codomainRank, indices.size()));
    }
  }

  /**
   * Reads the notation. Without an arrow it is that of {@code ncon}: the result has the negative
   * indices, from -1 down, in its codomain.
   *
   * @throws IllegalArgumentException unless each index occurs twice, counting the result's
   */
  public static Notation parse(String text) {
    String[] sides = text.split("->", 2);
    String[] tensors = sides[0].split(",", -1);
    if (tensors.length > MAX_TERMS) {
      throw new IllegalArgumentException(
          "A network has at most %d tensors, not %d.".formatted(MAX_TERMS, tensors.length));
    }
    List<Term> terms = Stream.of(tensors).map(Notation::operand).toList();
    List<String> all = terms.stream().flatMap(term -> term.indices().stream()).toList();
    Term result = sides.length == 2 ? term(sides[1], false) : negativeIndices(all);
    requirePairs(all, result.indices());
    int rank = result.indices().size();
    int cut = result.codomainRank() == UNSTATED ? rank : result.codomainRank();
    return new Notation(
        terms, result.indices().subList(0, cut), result.indices().subList(cut, rank));
  }

  private static Term operand(String text) {
    Matcher conjugated = CONJUGATED.matcher(text.strip());
    return conjugated.matches() ? term(conjugated.group(1), true) : term(text, false);
  }

  private static Term term(String text, boolean conjugated) {
    int semicolon = text.indexOf(';');
    int codomainRank = semicolon < 0 ? UNSTATED : indices(text.substring(0, semicolon)).size();
    return new Term(indices(text.replaceFirst(";", " ")), codomainRank, conjugated);
  }

  private static List<String> indices(String text) {
    List<String> indices = Stream.of(text.split("\\s")).filter(word -> !word.isEmpty()).toList();
    for (String index : indices) {
      if (!INDEX.matcher(index).matches()) {
        throw new IllegalArgumentException(
            "\"%s\" is not an index. Write a network as in \"a s; b, conj(a s; b') -> b'; b\"."
                .formatted(index));
      }
    }
    return indices;
  }

  private static Term negativeIndices(List<String> all) {
    List<String> open =
        all.stream()
            .filter(OPEN.asMatchPredicate())
            .distinct()
            .sorted(Comparator.comparingInt(index -> -Integer.parseInt(index)))
            .toList();
    return new Term(open, UNSTATED, false);
  }

  private static void requirePairs(List<String> onTensors, List<String> onResult) {
    Set<String> indices = new LinkedHashSet<>(onTensors);
    indices.addAll(onResult);
    for (String index : indices) {
      int legs = Collections.frequency(onTensors, index);
      int open = Collections.frequency(onResult, index);
      if (legs == 0 || legs + open != 2) {
        throw new IllegalArgumentException(
            ("An index joins two legs, or names one leg and one of the result's, after \"->\"."
                    + " But \"%s\" is on %d of the tensors' legs and %d of the result's.")
                .formatted(index, legs, open));
      }
    }
  }
}
