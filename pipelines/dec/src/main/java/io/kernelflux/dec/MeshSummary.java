package io.kernelflux.dec;

import java.util.List;
import java.util.OptionalInt;

/**
 * The size and topology of a mesh.
 *
 * @param counts the number of vertices, edges, triangles and tetrahedra, up to the mesh's dimension
 * @param boundaryFacets the facets that lie in one cell only
 * @param components the groups of cells that are joined through facets
 * @param flipped the cells whose winding was reversed to agree with their neighbours, or empty if
 *     the mesh cannot be oriented
 * @param measure the total length, area or volume of the cells
 */
public record MeshSummary(
    List<Integer> counts, int boundaryFacets, int components, OptionalInt flipped, double measure) {
  public MeshSummary {
    counts = List.copyOf(counts);
  }

  /** Returns the Euler characteristic, the alternating sum of the counts. */
  public int euler() {
    int euler = 0;
    for (int k = 0; k < counts.size(); k++) {
      euler += k % 2 == 0 ? counts.get(k) : -counts.get(k);
    }
    return euler;
  }

  /** Returns true, unless this came from {@link InvalidMeshException#summary()}. */
  public boolean orientable() {
    return flipped.isPresent();
  }
}
