package io.kernelflux.dec;

import io.kernelflux.dec.internal.formats.MeshContent;
import io.kernelflux.dec.internal.formats.MeshContent.Group;
import io.kernelflux.dec.internal.mesh.Complex;
import io.kernelflux.dec.internal.mesh.Shapes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;

/**
 * An oriented mesh of segments, triangles or tetrahedra in three-dimensional space. It is immutable
 * and safe to share between threads and devices.
 *
 * <p>The simplices of the highest dimension are the <em>cells</em>. Vertices and cells keep the
 * order in which they were given, except that vertices in no cell are dropped. Every simplex is a
 * tuple of ascending vertices, and those between vertices and cells are numbered in the
 * lexicographic order of their tuples. Fields follow this numbering.
 *
 * <p>A mesh from a file also has the file's {@linkplain #regions regions} and {@linkplain #fields
 * fields}.
 *
 * <p>Making a mesh takes linear time on the calling thread. Geometry is computed when first needed
 * and then kept. The arrays that a mesh returns are copies.
 */
public final class Mesh {
  /** The most cells, and the most vertices, that a mesh may have. */
  public static final int MAX_CELLS = 150_000_000; // So that every table has an int for its length.

  private final MeshContent content;
  private final Complex complex;
  private final MeshNames names;

  Mesh(Complex complex) {
    this(new MeshContent(complex, List.of(), Map.of()));
  }

  Mesh(MeshContent content) {
    this.content = content;
    complex = content.complex();
    names = new MeshNames(this, content);
  }

  /**
   * Makes a mesh from arrays, which it does not keep. Where neighbouring cells are wound in
   * opposite ways, the first cell of each component decides.
   *
   * @param dimension 1, 2 or 3
   * @param points x, y and z of each vertex in turn
   * @param cells {@code dimension + 1} vertices of each cell in turn, counted from 0
   * @throws InvalidMeshException if a cell has an unknown or repeated vertex or no volume, a cell
   *     is given twice, a facet lies in more than two cells, or the mesh cannot be oriented
   * @throws IllegalArgumentException if an array has the wrong length, a coordinate is not finite,
   *     or the mesh does not fit the heap
   */
  public static Mesh of(int dimension, double[] points, int[] cells) {
    return new Mesh(Complex.of(dimension, points.clone(), cells.clone()));
  }

  /** Returns the x axis from 0 to {@code length}, in equal segments. */
  public static Mesh line(int segments, double length) {
    return new Mesh(Shapes.lattice(new int[] {segments}, length));
  }

  /** Returns the unit square as a {@linkplain #grid(int, int, double, double) grid}. */
  public static Mesh grid(int columns, int rows) {
    return grid(columns, rows, 1, 1);
  }

  /**
   * Returns a rectangle from the origin in the plane z = 0, facing up. Each of its {@code columns *
   * rows} tiles is cut into two triangles. Vertices are numbered along x first.
   */
  public static Mesh grid(int columns, int rows, double width, double height) {
    return new Mesh(Shapes.lattice(new int[] {columns, rows}, width, height));
  }

  /**
   * Returns the unit sphere, facing out: an icosahedron whose 20 triangles have each been cut in
   * four, {@code subdivisions} times over. All its triangles are acute.
   */
  public static Mesh icosphere(int subdivisions) {
    return new Mesh(Shapes.icosphere(subdivisions));
  }

  /** Returns the unit cube as a {@linkplain #box(int, int, int, double, double, double) box}. */
  public static Mesh box(int columns, int rows, int layers) {
    return box(columns, rows, layers, 1, 1, 1);
  }

  /**
   * Returns a solid box from the origin. Each of its {@code columns * rows * layers} bricks is cut
   * into six right-handed tetrahedra. Vertices are numbered along x first, then y.
   */
  public static Mesh box(
      int columns, int rows, int layers, double width, double height, double depth) {
    return new Mesh(Shapes.lattice(new int[] {columns, rows, layers}, width, height, depth));
  }

  /** Returns the dimension of the cells: 1, 2 or 3. */
  public int dimension() {
    return complex.dimension();
  }

  /** Returns the number of k-simplices: vertices for 0, edges for 1, and so on. */
  public int count(int k) {
    return complex.count(checked(k));
  }

  /** Returns x, y and z of each vertex in turn. */
  public double[] points() {
    return complex.points().clone();
  }

  /** Returns the {@code k + 1} ascending vertices of each k-simplex in turn. */
  public int[] simplices(int k) {
    return complex.vertices(checked(k)).clone();
  }

  /**
   * Returns 1 if a cell is oriented like its ascending vertices, and -1 if against them. Lower
   * simplices are always oriented like theirs.
   */
  public int sign(int cell) {
    return complex.cellSigns()[Objects.checkIndex(cell, complex.cellSigns().length)];
  }

  /** Returns the length, area or volume of each k-simplex, which is 1 for a vertex. */
  public double[] volumes(int k) {
    return complex.volumes(checked(k)).clone();
  }

  /** Returns x, y and z of the centre of each k-simplex in turn. */
  public double[] centres(int k, Dual dual) {
    return complex.geometry(dual).centres(checked(k)).clone();
  }

  /** Returns the unsigned volume of each k-simplex's dual cell, which stops at the boundary. */
  public double[] dualVolumes(int k, Dual dual) {
    return complex.geometry(dual).dualVolumes(checked(k)).clone();
  }

  /** Returns the k-simplices that lie in the boundary, in ascending order. No cell does. */
  public int[] boundary(int k) {
    return complex.boundary(checked(k));
  }

  /** Returns the counts, the topology and the total measure. */
  public MeshSummary summary() {
    return complex.summary();
  }

  /** Returns the regions, such as Gmsh's physical groups. */
  public List<Region> regions() {
    return names.regions();
  }

  /**
   * Returns the regions that go by this name, or else by this identifier, or else by this number,
   * which may be spelled {@code 2} or {@code surface2}. {@code boundary} is always {@link
   * Region#boundary}. Regions of different dimensions may share a name or a number.
   */
  public List<Region> regions(String name) {
    return names.regions(name);
  }

  /**
   * Returns the one region of {@link #regions(String)}.
   *
   * @throws IllegalArgumentException if there are none or several. It lists those that exist.
   */
  public Region region(String name) {
    return names.region(name, OptionalInt.empty());
  }

  /** Like {@link #region(String)}, but among the regions of one dimension. */
  public Region region(String name, int dimension) {
    return names.region(name, OptionalInt.of(dimension));
  }

  /**
   * Returns this mesh with one more region, as {@link Region#of} makes it. It is another mesh to
   * fields, so add regions before you make those.
   */
  public Mesh withRegion(String name, int dimension, int... simplices) {
    if (name.isEmpty()
        || regions().stream().anyMatch(r -> r.name().equals(name) && r.dimension() == dimension)) {
      throw new IllegalArgumentException(
          "A region needs a name that no other of its dimension has, not \"" + name + "\".");
    }
    List<Group> groups = new ArrayList<>(content.groups());
    groups.add(Region.of(this, name, dimension, simplices).group());
    return new Mesh(new MeshContent(complex, groups, content.fields()));
  }

  /**
   * Returns the fields that came with the mesh, such as VTK's data arrays, by their names there.
   */
  public Map<String, Field> fields() {
    return names.fields();
  }

  /** Returns the identifier of each field and region, with the type of its {@link #field}. */
  public Map<String, FieldType> fieldTypes() {
    return names.types();
  }

  /**
   * Returns one of the {@link #fields}, or a {@linkplain Region#field region as a field}, by its
   * name or its identifier.
   *
   * @throws IllegalArgumentException if there is none. It lists those that exist.
   */
  public Field field(String name) {
    return names.field(name);
  }

  @Override
  public String toString() {
    return "Mesh[dimension=%d, counts=%s]".formatted(dimension(), complex.counts());
  }

  Complex complex() {
    return complex;
  }

  private int checked(int k) {
    if (k < 0 || k > dimension()) {
      throw new IllegalArgumentException(
          "This mesh has simplices of dimension 0 to %d, not %d.".formatted(dimension(), k));
    }
    return k;
  }
}
