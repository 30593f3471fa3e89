package io.kernelflux.dec;

import io.kernelflux.dec.internal.formats.MeshContent.Group;
import io.kernelflux.dec.internal.mesh.Simplex;
import java.util.Arrays;
import java.util.BitSet;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A named part of a mesh: some of its simplices of one dimension, such as the cells of a material
 * or the facets of a heated face. Immutable. The arrays that it returns are copies.
 */
public final class Region {
  /** The name that every mesh knows, unless its file gives it to something else. */
  static final String BOUNDARY = "boundary";

  private final Mesh mesh;
  private final Group group;
  private final String identifier;

  Region(Mesh mesh, Group group, String identifier) {
    this.mesh = mesh;
    this.group = group;
    this.identifier = identifier;
  }

  /**
   * A region of these simplices, in any order and numbered as in {@link Mesh#simplices}.
   *
   * @throws IllegalArgumentException if the mesh has no such simplices
   */
  public static Region of(Mesh mesh, String name, int dimension, int... simplices) {
    int count = mesh.count(dimension);
    BitSet members = new BitSet();
    for (int simplex : simplices) {
      if (simplex < 0 || simplex >= count) {
        throw new IllegalArgumentException(
            "The region %s has %s %d, but the mesh has %d of them, counted from 0."
                .formatted(name, Simplex.name(dimension), simplex, count));
      }
      members.set(simplex);
    }
    Group group = new Group(name, OptionalInt.empty(), dimension, members.stream().toArray());
    return new Region(mesh, group, MeshNames.identifierOf(name));
  }

  /** The facets that lie in one cell only. */
  public static Region boundary(Mesh mesh) {
    int facets = mesh.dimension() - 1;
    return of(mesh, BOUNDARY, facets, mesh.boundary(facets));
  }

  /**
   * The simplices of a dimension where a mask is not 0. A mask on lower simplices picks those that
   * it covers wholly, such as the triangles with three marked vertices. A mask on higher simplices
   * picks all their faces.
   */
  public static Region where(Field mask, int dimension) {
    Mesh mesh = mask.mesh();
    int carrier = mask.type().simplexDimension(mesh.dimension());
    int[] marked =
        IntStream.range(0, mask.length())
            .filter(i -> mask.get(i) != 0)
            .map(i -> i / mask.type().components())
            .toArray();
    Region region = of(mesh, "mask", carrier, marked);
    while (region.dimension() < dimension) {
      region = region.spanned();
    }
    return of(mesh, region.name(), dimension, region.closure(dimension));
  }

  public Mesh mesh() {
    return mesh;
  }

  /** Its name in the file. One with only a number is called such as {@code surface2}. */
  public String name() {
    return MeshNames.nameOf(group);
  }

  /** Its name in expressions, which has only letters, digits and _, and is unique in its mesh. */
  public String identifier() {
    return identifier;
  }

  /** Its number in the file, such as that of a physical group in Gmsh. */
  public OptionalInt number() {
    return group.number();
  }

  /** The dimension of its own simplices. */
  public int dimension() {
    return group.dimension();
  }

  /** The number of its own simplices. */
  public int size() {
    return group.simplices().length;
  }

  /** Its own simplices, ascending, as numbered in {@link Mesh#simplices}. */
  public int[] simplices() {
    return group.simplices().clone();
  }

  /** The k-simplices that lie in its own, ascending. There are none above its dimension. */
  public int[] closure(int k) {
    BitSet found = new BitSet(mesh.count(k));
    if (k >= dimension()) {
      return k == dimension() ? simplices() : new int[0];
    }
    int[] facets = mesh.complex().facets(k + 1);
    for (int simplex : closure(k + 1)) {
      for (int slot = (k + 2) * simplex; slot < (k + 2) * (simplex + 1); slot++) {
        found.set(facets[slot]);
      }
    }
    return found.stream().toArray();
  }

  /** The facets of the mesh's boundary that lie in this region. */
  public Region inBoundary() {
    int k = mesh.dimension() - 1;
    int[] boundary = mesh.boundary(k);
    IntStream facets = Arrays.stream(closure(k));
    return of(mesh, name(), k, facets.filter(f -> Arrays.binarySearch(boundary, f) >= 0).toArray());
  }

  /** Its length, area or volume, or the number of its vertices. */
  public double measure() {
    double[] volumes = mesh.complex().volumes(dimension());
    return Arrays.stream(group.simplices()).mapToDouble(simplex -> volumes[simplex]).sum();
  }

  /**
   * A field that is 1 on the simplices of its {@link #closure}, and else 0. So a face holds its
   * vertices in a primal 0-form and its edges in a primal 1-form.
   */
  public Field mask(FieldType type) {
    double[] values = new double[type.length(mesh)];
    for (int simplex : closure(type.simplexDimension(mesh.dimension()))) {
      Arrays.fill(values, simplex * type.components(), (simplex + 1) * type.components(), 1);
    }
    return new Field(mesh, type, values);
  }

  /**
   * What its name means in an expression: its mask, as a dual 0-form if it is made of cells, so
   * that a coefficient jumps sharply at its border, and else as a primal 0-form.
   */
  public Field field() {
    return mask(fieldType());
  }

  @Override
  public String toString() {
    return "Region[%s, dimension=%d, size=%d]".formatted(name(), dimension(), size());
  }

  FieldType fieldType() {
    return dimension() == mesh.dimension() ? FieldType.DUAL0 : FieldType.PRIMAL0;
  }

  Group group() {
    return group;
  }

  /** The simplices of the next dimension whose facets are all in this region. */
  private Region spanned() {
    int k = dimension() + 1;
    IntStream all = IntStream.range(0, mesh.count(k));
    int[] facets = mesh.complex().facets(k);
    BitSet members = new BitSet();
    Arrays.stream(group.simplices()).forEach(members::set);
    IntPredicate covered =
        s -> Arrays.stream(facets, (k + 1) * s, (k + 1) * (s + 1)).allMatch(members::get);
    return of(mesh, name(), k, all.filter(covered).toArray());
  }
}
