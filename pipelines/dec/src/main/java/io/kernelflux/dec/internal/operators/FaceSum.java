package io.kernelflux.dec.internal.operators;

import io.kernelflux.dec.internal.mesh.Complex;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A sum over each simplex's faces, whose coefficients are the same for every simplex.
 *
 * @param coefficients -1, 0 or 1 for each face
 * @param signed whether the sum is multiplied by the sign of its cell
 */
public record FaceSum(Hop.Faces faces, List<Integer> coefficients, boolean signed, String label)
    implements Factor {

  /** At each k-simplex, the sum over its facets by their incidence. */
  public static FaceSum derivative(int k, int meshDimension) {
    Hop.Faces facets = Hop.Faces.of(k, k - 1, meshDimension);
    // An edge lists its tail first, which is the facet that lacks vertex 1.
    List<Integer> signs = k == 1 ? List.of(-1, 1) : List.of(1, -1, 1, -1).subList(0, k + 1);
    return new FaceSum(facets, signs, facets.signed(), "d");
  }

  /** At each k-simplex, the sum over its vertices. */
  public static FaceSum corners(int k, int meshDimension) {
    return new FaceSum(
        Hop.Faces.of(k, 0, meshDimension), Collections.nCopies(k + 1, 1), false, "corners");
  }

  /** The value on one face, times the cell's sign if that is asked for and the faces carry it. */
  public static FaceSum pick(Hop.Faces faces, int position, boolean signed) {
    List<Integer> one =
        IntStream.range(0, faces.width()).mapToObj(i -> i == position ? 1 : 0).toList();
    return new FaceSum(faces, one, signed && faces.signed(), "face" + position);
  }

  public boolean isDerivative() {
    return coefficients.contains(-1);
  }

  @Override
  public Relation relation() {
    return Relation.of(faces);
  }

  @Override
  public Rows rows(Domain domain) {
    Complex complex = domain.complex();
    int[] table = faces.table(complex);
    int[] weights = coefficients.stream().mapToInt(Integer::intValue).toArray();
    return (sum, g, scale) -> {
      double outer = signed ? scale * complex.sign(faces.k(), g) : scale;
      for (int i = 0; i < weights.length; i++) {
        sum.add(table[weights.length * g + i], outer * weights[i]);
      }
    };
  }
}
