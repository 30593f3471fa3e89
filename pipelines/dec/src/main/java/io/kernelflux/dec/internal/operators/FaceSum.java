package io.kernelflux.dec.internal.operators;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A sum over each simplex's faces, whose coefficients are the same for every simplex.
 *
 * @param coefficients -1, 0 or 1 for each face
 * @param signed whether the sum is multiplied by the sign of its cell
 */
public record FaceSum(Hop faces, List<Integer> coefficients, boolean signed, String label)
    implements Factor {

  /** At each k-simplex, the sum over its facets by their incidence. */
  public static FaceSum derivative(int k, int meshDimension) {
    Hop facets = Hop.faces(k, k - 1, meshDimension);
    // An edge lists its tail first, which is the facet that lacks vertex 1.
    List<Integer> signs = k == 1 ? List.of(-1, 1) : List.of(1, -1, 1, -1).subList(0, k + 1);
    return new FaceSum(facets, signs, facets.signed(), "d");
  }

  /** At each k-simplex, the sum over its vertices. */
  public static FaceSum corners(int k, int meshDimension) {
    return new FaceSum(
        Hop.faces(k, 0, meshDimension), Collections.nCopies(k + 1, 1), false, "corners");
  }

  /** The value on one face, times the cell's sign if that is asked for and the faces carry it. */
  public static FaceSum pick(Hop faces, int position, boolean signed) {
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
    return faces.faceRows(domain.complex(), coefficients, signed);
  }
}
