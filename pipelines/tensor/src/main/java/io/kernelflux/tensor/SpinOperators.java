package io.kernelflux.tensor;

import static java.util.stream.Collectors.toMap;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/**
 * The operators of a spin, in units of ħ. One on n sites has n legs of its {@link #space} on each
 * side. An operator that does not keep the symmetry, such as {@link #x} with U(1), is an {@link
 * IllegalArgumentException}. Immutable.
 */
public final class SpinOperators {
  private final double spin;
  private final Space space;

  /** The projection on z of each state, in the order of a dense axis. */
  private final double[] projections;

  private SpinOperators(double spin, Space space, double[] projections) {
    this.spin = spin;
    this.space = space;
    this.projections = projections;
  }

  /**
   * A spin of 0, 1/2, 1 and so on up to 500.
   *
   * @param symmetry {@link Symmetry#SU2}; {@link Symmetry#U1}, whose charge is the projection on z;
   *     or {@link Symmetry#TRIVIAL}
   */
  public static SpinOperators of(Symmetry symmetry, double spin) {
    if (!(spin >= 0 && spin <= 500 && 2 * spin == Math.rint(2 * spin))) {
      throw new IllegalArgumentException(
          "A spin is a multiple of 1/2 from 0 to 500, not " + spin + ".");
    }
    double[] falling = DoubleStream.iterate(spin, m -> m >= -spin, m -> m - 1).toArray();
    if (symmetry.equals(Symmetry.SU2)) {
      return new SpinOperators(spin, Space.of(symmetry, Map.of(Double.toString(spin), 1)), falling);
    }
    if (symmetry.equals(Symmetry.TRIVIAL)) {
      return new SpinOperators(spin, Space.of(symmetry, Map.of("0", falling.length)), falling);
    }
    if (!symmetry.equals(Symmetry.U1)) {
      throw new IllegalArgumentException(
          "A spin has the symmetry SU2, U1 or Trivial, not " + symmetry + ".");
    }
    List<Double> charges = DoubleStream.of(falling).boxed().toList();
    return new SpinOperators(
        spin,
        Space.of(symmetry, charges.stream().collect(toMap(String::valueOf, m -> 1))),
        charges.stream()
            .sorted(Comparator.comparing(m -> symmetry.product.sector(m.toString())))
            .mapToDouble(m -> m)
            .toArray());
  }

  public Space space() {
    return space;
  }

  public SymmetricTensor x() {
    return Operator.real(space, 1, (to, from) -> (plus(to, from) + plus(from, to)) / 2);
  }

  /** It is complex. */
  public SymmetricTensor y() {
    return Operator.imaginary(space, 1, (to, from) -> (plus(from, to) - plus(to, from)) / 2);
  }

  public SymmetricTensor z() {
    return Operator.real(space, 1, this::z);
  }

  /** S⁺ = Sˣ + i Sʸ. */
  public SymmetricTensor plus() {
    return Operator.real(space, 1, this::plus);
  }

  /** S⁻ = Sˣ - i Sʸ. */
  public SymmetricTensor minus() {
    return Operator.real(space, 1, (to, from) -> plus(from, to));
  }

  /** S·S, on two sites. */
  public SymmetricTensor exchange() {
    return exchange(1);
  }

  /** SˣSˣ + SʸSʸ + anisotropy · SᶻSᶻ, on two sites. */
  public SymmetricTensor exchange(double anisotropy) {
    int n = projections.length;
    return Operator.real(
        space,
        2,
        (to, from) ->
            plus(to % n, from % n) * plus(from / n, to / n) / 2
                + plus(from % n, to % n) * plus(to / n, from / n) / 2
                + anisotropy * z(to % n, from % n) * z(to / n, from / n));
  }

  private double z(int to, int from) {
    return to == from ? projections[from] : 0;
  }

  private double plus(int to, int from) {
    double m = projections[from];
    return projections[to] == m + 1 ? Math.sqrt(spin * (spin + 1) - m * (m + 1)) : 0;
  }
}
