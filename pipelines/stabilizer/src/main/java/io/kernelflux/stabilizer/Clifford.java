package io.kernelflux.stabilizer;

import io.kernelflux.stabilizer.internal.PackedRows;
import io.kernelflux.stabilizer.internal.clifford.Images;
import io.kernelflux.stabilizer.internal.clifford.Sweeping;
import io.kernelflux.stabilizer.internal.text.SizeLimits;
import org.jspecify.annotations.Nullable;

/**
 * An immutable Clifford operator U, up to a global phase. It is stored as what it makes of X and Z
 * on each qubit, so two that act alike are equal.
 *
 * <pre>{@code
 * Clifford bell = Clifford.of(Circuit.parse("H 0\nCX 0 1"));
 * bell.apply("ZZ");                 // "-YY"
 * bell.then(bell.inverse());        // equals Clifford.identity(2)
 * }</pre>
 *
 * <p>Its methods compute on the caller's thread. Those that make an operator on n qubits from
 * another, or from a seed, take about n<sup>3</sup> / 32 steps.
 *
 * <p><strong>Limits:</strong> those of a {@link Tableau} with twice as many rows as qubits. Beyond
 * them, or for operands on different numbers of qubits, a method throws {@link
 * IllegalArgumentException}.
 */
public final class Clifford {
  private final Tableau images;

  private Clifford(PackedRows images) {
    this.images = new Tableau(images);
  }

  /** Returns the operator that does nothing to so many qubits. */
  public static Clifford identity(int qubits) {
    return new Clifford(Images.identity(qubits).rows());
  }

  /** Returns what a {@linkplain Circuit#isUnitary unitary} circuit does to its qubits. */
  public static Clifford of(Circuit circuit) {
    return of(circuit, circuit.qubits());
  }

  /** Returns what a unitary circuit does to so many qubits, which include its own. */
  public static Clifford of(Circuit circuit, int qubits) {
    if (!circuit.isUnitary()) {
      throw new IllegalArgumentException(
          "Only a unitary circuit is a Clifford operator, but this one measures, resets or has noise.");
    }
    if (qubits < Math.max(1, circuit.qubits())) {
      throw new IllegalArgumentException(
          "%s, so it is no operator on %s qubits.".formatted(circuit.counted().widest(), qubits));
    }
    Images operator = Images.identity(qubits);
    operator.prepend(circuit.instructions());
    return new Clifford(operator.rows());
  }

  /** Draws an operator uniformly from all. A seed gives the same one on every JVM. */
  public static Clifford random(int qubits, long seed) {
    return new Clifford(Sweeping.random(qubits, seed).rows());
  }

  /** Returns the number of qubits, which is at least 1. */
  public int qubits() {
    return images.qubits();
  }

  /** Returns the image of X on qubit q as row 2q, and that of Z as row 2q + 1. */
  public Tableau images() {
    return images;
  }

  /** Returns the operator that does this one first, and then the next. */
  public Clifford then(Clifford next) {
    return new Clifford(next.apply(images).packed());
  }

  /** Returns the operator that undoes this one. */
  public Clifford inverse() {
    return new Clifford(Images.of(images.packed()).inverse());
  }

  /**
   * Returns U P U<sup>&dagger;</sup> as dense text, such as {@code -iX_Z}.
   *
   * @param pauli dense, with a letter for every qubit; or sparse, such as {@code X0*Z1}
   */
  public String apply(String pauli) {
    return apply(new Tableau(Projections.parse(pauli, qubits(), "operator"))).row(0);
  }

  /** Returns U R U<sup>&dagger;</sup> for each row R. For many rows, a device is faster. */
  public Tableau apply(Tableau rows) {
    if (rows.qubits() != qubits()) {
      throw new IllegalArgumentException(
          "An operator on %s qubits cannot act on %s.".formatted(qubits(), rows.qubits()));
    }
    return new Tableau(Images.of(images.packed()).apply(rows.packed()), rows.history());
  }

  /**
   * Returns a circuit that does the same on the same qubits. For n qubits it has at most n (n + 3)
   * gates, which is not the fewest possible.
   */
  public Circuit toCircuit() {
    SizeLimits.checkRoom(images.rows(), qubits());
    return Sweeping.reduce(Images.of(images.packed().resized(images.rows(), qubits())));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Clifford that && images.equals(that.images);
  }

  @Override
  public int hashCode() {
    return images.hashCode();
  }

  /** Returns the text of {@link #images}. */
  @Override
  public String toString() {
    return images.toString();
  }
}
