package io.kernelflux.tensor.internal.plan;

import io.kernelflux.tensor.ScalarType;
import io.kernelflux.tensor.internal.layout.Legs;

/** Says how two tensors differ that should be alike. Each is called by its name in the message. */
public final class Matching {
  private Matching() {}

  public static void requireSameSpaces(String one, Legs ones, String other, Legs others) {
    if (!ones.equals(others)) {
      throw new IllegalArgumentException(
          "The spaces of %s and %s must be equal, but %s."
              .formatted(one, other, difference(one, ones, other, others)));
    }
  }

  public static void requireSamePrecision(
      String one, ScalarType ones, String other, ScalarType others) {
    if (ones.isSinglePrecision() != others.isSinglePrecision()) {
      throw new IllegalArgumentException(
          "The \"scalar\" of %s is %s and that of %s is %s. Convert one to the other's precision."
              .formatted(one, ones, other, others));
    }
  }

  public static void requireRoomForImaginaryPart(ScalarType result, ScalarType destination) {
    if (result.isComplex() && !destination.isComplex()) {
      throw new IllegalArgumentException(
          "The result is complex, but the \"scalar\" of dst is %s. Make it %s."
              .formatted(destination, destination.toComplex()));
    }
  }

  private static String difference(String one, Legs ones, String other, Legs others) {
    String both = " is %s in " + one + " and %s in " + other;
    if (!ones.symmetry().equals(others.symmetry())) {
      return "\"symmetry\"" + both.formatted(ones.symmetry(), others.symmetry());
    }
    if (ones.codomain().size() != others.codomain().size()) {
      return "the number of legs in \"codomain\""
          + both.formatted(ones.codomain().size(), others.codomain().size());
    }
    if (ones.domain().size() != others.domain().size()) {
      return "the number of legs in \"domain\""
          + both.formatted(ones.domain().size(), others.domain().size());
    }
    int leg = 0;
    while (ones.listed(leg).equals(others.listed(leg))) {
      leg++;
    }
    return "leg " + leg + both.formatted(ones.listed(leg), others.listed(leg));
  }
}
