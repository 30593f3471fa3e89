package io.kernelflux.tensor;

/**
 * One factor of a {@link Symmetry}. Implement it for a symmetry of your own: a unitary fusion
 * category with real F symbols and no fusion multiplicities, in TensorKit's conventions.
 *
 * <p>A sector is an {@code int}, its rank: the unit is 0, the others are positive, and the numbers'
 * order is that of the blocks in a tensor's data. Implementations must be immutable. Plans are
 * shared between rules that are {@linkplain Object#equals equal}.
 */
public interface FusionRules {
  /** What exchanging two legs does. */
  enum Braiding {
    /** Every twist is 1, and R symbols are real. */
    BOSONIC,
    /** Twists are 1 or -1, and R symbols are real. */
    FERMIONIC,
    /** Crossing over differs from crossing under. */
    ANYONIC
  }

  /** The name in files and messages. It must not contain {@code " x "}. */
  String name();

  Braiding braiding();

  /**
   * The sector that a label names.
   *
   * @throws IllegalArgumentException if there is none; the message should say what labels there are
   */
  int sector(String label);

  /** The inverse of {@link #sector}. It must not contain a comma. */
  String label(int sector);

  int dual(int sector);

  /** The sectors in {@code a ⊗ b}, in the order that fusion trees are listed in. */
  int[] fuse(int a, int b);

  /** The quantum dimension. */
  default double dimension(int sector) {
    return 1;
  }

  /**
   * The coefficient of {@code a ⊗ (b ⊗ c → f) → d} in {@code (a ⊗ b → e) ⊗ c → d}. It is asked for
   * only where the rules allow all four fusions.
   */
  default double fSymbol(int a, int b, int c, int d, int e, int f) {
    return 1;
  }

  /** The phase of exchanging {@code a} and {@code b}, which the rules let fuse to {@code c}. */
  default Complex rSymbol(int a, int b, int c) {
    return Complex.ONE;
  }

  /**
   * The Clebsch-Gordan coefficient of an allowed fusion, with each state counted from 0. Only dense
   * export needs it.
   *
   * @throws UnsupportedOperationException unless overridden, if a dimension is not 1
   */
  default double clebschGordan(int a, int b, int c, int stateA, int stateB, int stateC) {
    if (dimension(a) != 1 || dimension(b) != 1) {
      throw new UnsupportedOperationException(
          "Dense export needs Clebsch-Gordan coefficients, and " + name() + " has none.");
    }
    return 1;
  }
}
