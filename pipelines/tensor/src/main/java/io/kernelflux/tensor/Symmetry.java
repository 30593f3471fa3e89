package io.kernelflux.tensor;

import io.kernelflux.tensor.internal.symmetry.Anyons;
import io.kernelflux.tensor.internal.symmetry.Cyclic;
import io.kernelflux.tensor.internal.symmetry.FermionParity;
import io.kernelflux.tensor.internal.symmetry.Product;
import io.kernelflux.tensor.internal.symmetry.Su2Rules;
import io.kernelflux.tensor.internal.symmetry.U1Rules;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A symmetry of one or more factors, whose order matters. Immutable.
 *
 * <p>A product's sector is written as its factors' labels with commas between: {@code "1,-1,1/2"}
 * for {@code FERMION_PARITY.times(U1).times(SU2)}.
 */
public final class Symmetry {
  /** No symmetry: the one sector {@code 0}. */
  public static final Symmetry TRIVIAL = cyclic(1);

  /** Charges {@code 0, 1/2, -1/2, 1, -1, ...} */
  public static final Symmetry U1 = of(U1Rules.U1);

  /** Spins {@code 0, 1/2, 1, ...} */
  public static final Symmetry SU2 = of(Su2Rules.SU2);

  /** {@code fZ2}: {@code 0} is even and {@code 1} is odd. */
  public static final Symmetry FERMION_PARITY = of(new FermionParity());

  /** The anyons {@code I} and {@code tau}. */
  public static final Symmetry FIBONACCI = of(new Anyons.Fibonacci());

  /** The anyons {@code I}, {@code sigma} and {@code psi}. */
  public static final Symmetry ISING = of(new Anyons.Ising());

  private static final List<Symmetry> NAMED =
      List.of(TRIVIAL, U1, SU2, FERMION_PARITY, FIBONACCI, ISING);
  private static final Pattern TIMES = Pattern.compile("\\s[xX]\\s|[×⊠]");
  private static final Pattern CYCLIC = Pattern.compile("[zZ](\\d{1,9})");

  final Product product;

  Symmetry(Product product) {
    this.product = product;
  }

  /** The product of these factors, of which there are from 1 to 16. */
  public static Symmetry of(FusionRules... factors) {
    return new Symmetry(new Product(List.of(factors)));
  }

  /** Z<sub>N</sub>, with the sectors {@code 0} to {@code N - 1}. */
  public static Symmetry cyclic(int order) {
    return of(new Cyclic(order));
  }

  /**
   * The symmetry with this name, such as {@code "fZ2 x U1 x SU2"}.
   *
   * @param custom rules of your own that it may name
   * @throws IllegalArgumentException if a factor is unknown
   */
  public static Symmetry parse(String name, FusionRules... custom) {
    List<FusionRules> known = new ArrayList<>(List.of(custom));
    NAMED.forEach(symmetry -> known.addAll(symmetry.factors()));
    return new Symmetry(
        new Product(TIMES.splitAsStream(name).map(part -> factor(part.strip(), known)).toList()));
  }

  /** The product with more factors after this one's. */
  public Symmetry times(Symmetry other) {
    List<FusionRules> factors = new ArrayList<>(factors());
    factors.addAll(other.factors());
    return new Symmetry(new Product(factors));
  }

  public List<FusionRules> factors() {
    return product.factors();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Symmetry that && product.equals(that.product);
  }

  @Override
  public int hashCode() {
    return product.hashCode();
  }

  /** The name that {@link #parse} reads. */
  @Override
  public String toString() {
    return product.toString();
  }

  private static FusionRules factor(String name, List<FusionRules> known) {
    for (FusionRules rules : known) {
      if (rules.name().equalsIgnoreCase(name)) {
        return rules;
      }
    }
    Matcher cyclic = CYCLIC.matcher(name);
    if (cyclic.matches()) {
      return new Cyclic(Integer.parseInt(cyclic.group(1)));
    }
    throw new IllegalArgumentException(
        "There is no symmetry \"%s\". Use %s, Z2, Z3 and so on, or several joined by \" x \"."
            .formatted(name, String.join(", ", known.stream().map(FusionRules::name).toList())));
  }
}
