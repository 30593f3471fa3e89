package io.kernelflux.tensor;

import static java.util.Collections.nCopies;

import io.kernelflux.tensor.internal.Numbers;
import io.kernelflux.tensor.internal.Sizes;
import java.util.List;

/** Makes an operator on some sites of its matrix, in which the first site's state runs fastest. */
final class Operator {
  /** A matrix element. */
  interface Element {
    double between(int to, int from);
  }

  private Operator() {}

  static SymmetricTensor real(Space site, int sites, Element element) {
    return of(site, sites, ScalarType.FLOAT64, element);
  }

  /** The operator that is i times this matrix. */
  static SymmetricTensor imaginary(Space site, int sites, Element element) {
    return of(site, sites, ScalarType.COMPLEX128, element);
  }

  private static SymmetricTensor of(Space site, int sites, ScalarType type, Element element) {
    List<Integer> shape = nCopies(2 * sites, (int) site.dimension());
    int rows = (int) Sizes.elements(shape.subList(0, sites));
    int parts = Sizes.parts(type);
    Numbers matrix =
        Numbers.generate(
            type,
            Sizes.numbers(Sizes.elements(shape), ScalarType.FLOAT64),
            i -> i % parts == parts - 1 ? element.between(i / parts % rows, i / parts / rows) : 0);
    List<Space> side = nCopies(sites, site);
    return SymmetricTensor.fromDense(
        TensorSpace.of(site.symmetry(), side, side), new DenseArray(shape, matrix));
  }
}
