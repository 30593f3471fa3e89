package io.kernelflux.dec.internal.mesh;

import static java.util.stream.Collectors.joining;

import io.kernelflux.dec.Dual;
import io.kernelflux.dec.MeshSummary;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * An oriented simplicial complex, with its incidences both ways and its primal geometry. Callers
 * must not write to the arrays, which are the complex's own.
 *
 * <p>A tuple ascends by the numbers that its vertices were given. So a {@linkplain #ordered
 * renumbered copy} orients each simplex as the original does, and no value changes its sign.
 */
public final class Complex {
  private final int dimension;
  private final double[] points;
  private final byte[] cellSigns;
  private final double[] cellVolumes;
  private final Skeleton skeleton;
  private final MeshSummary summary;

  /** For each dimension, if this is a renumbered copy. */
  private final List<Permutation> orders;

  private final Lazy<Boolean> wellOrdered = new Lazy<>(() -> Locality.isGood(this));
  private final Lazy<Complex> renumbered =
      new Lazy<>(() -> new Complex(this, Locality.orders(this)));

  private final Lazy<int[]> vertexNumbers =
      new Lazy<>(() -> IntStream.range(0, count(0)).toArray());
  private final List<Lazy<Slots>> cofacets =
      Lazy.byDimension(k -> Slots.of(facets(k + 1), count(k)));
  private final List<Lazy<Slots>> corners = Lazy.byDimension(k -> Slots.of(vertices(k), count(0)));
  private final List<Lazy<double[]>> volumes = Lazy.byDimension(this::measure);
  private final Lazy<int[]> tetrahedronEdges = new Lazy<>(this::findTetrahedronEdges);
  private final Lazy<double[]> edgeVectors = new Lazy<>(this::findEdgeVectors);
  private final Lazy<double[]> normals = new Lazy<>(this::findNormals);
  private final List<Lazy<Slots>> cellsAt = Lazy.byDimension(k -> Slots.of(faces(k), count(k)));
  private final Map<DualKind, Geometry> geometries = new ConcurrentHashMap<>();

  private Complex(Cells cells) {
    dimension = cells.dimension;
    points = cells.points;
    cellSigns = cells.signs;
    cellVolumes = cells.volumes;
    skeleton = new Skeleton(dimension, points.length / 3, cells.tuples);
    summary = Orientation.impose(cells, skeleton, counts());
    orders = List.of();
  }

  private Complex(Complex given, List<Permutation> orders) {
    this.orders = orders;
    dimension = given.dimension;
    Permutation cells = orders.get(dimension);
    points = orders.get(0).apply(given.points);
    cellSigns = new byte[given.cellSigns.length];
    for (int cell = 0; cell < cellSigns.length; cell++) {
      cellSigns[cell] = given.cellSigns[cells.oldNumbers()[cell]];
    }
    cellVolumes = cells.apply(given.cellVolumes);
    skeleton = new Skeleton(given.skeleton, orders);
    summary = given.summary;
  }

  /** As {@link io.kernelflux.dec.Mesh#of}, but takes over the arrays. */
  public static Complex of(int dimension, double[] points, int[] cells) {
    return new Complex(new Cells(dimension, points, cells));
  }

  /** Whether neighbours have near numbers already. It looks at a few cells only. */
  public boolean isWellOrdered() {
    return wellOrdered.get();
  }

  /** Returns what devices compute on: this if it is well ordered, or else a renumbered copy. */
  public Complex ordered() {
    return isWellOrdered() ? this : renumbered.get();
  }

  /** Returns how the k-simplices were renumbered, if this is a renumbered copy. */
  public Optional<Permutation> order(int k) {
    return orders.isEmpty() ? Optional.empty() : Optional.of(orders.get(k));
  }

  /** Returns the number by which the user knows a k-simplex. */
  public int given(int k, int simplex) {
    return orders.isEmpty() ? simplex : orders.get(k).oldNumbers()[simplex];
  }

  public int dimension() {
    return dimension;
  }

  public int count(int k) {
    return skeleton.count(k);
  }

  public List<Integer> counts() {
    return IntStream.rangeClosed(0, dimension).mapToObj(skeleton::count).toList();
  }

  public MeshSummary summary() {
    return summary;
  }

  /** Returns x, y and z of each vertex. */
  public double[] points() {
    return points;
  }

  /** Returns the ascending tuple of each k-simplex. */
  public int[] vertices(int k) {
    return k == 0 ? vertexNumbers.get() : skeleton.vertices[k];
  }

  /** Returns the orientation of a k-simplex against its tuple. Only a cell's can be -1. */
  public int sign(int k, int simplex) {
    return k == dimension ? cellSigns[simplex] : 1;
  }

  /** Returns a cell's vertex at a position, in an order that agrees with the cell's sign. */
  public int orientedVertex(int cell, int position) {
    boolean swapped = cellSigns[cell] < 0 && position < 2;
    return skeleton
        .vertices[dimension][(dimension + 1) * cell + (swapped ? 1 - position : position)];
  }

  public byte[] cellSigns() {
    return cellSigns;
  }

  /** Returns, for each slot of {@link #vertices}, the facet that leaves that vertex out. */
  public int[] facets(int k) {
    return skeleton.facets[k];
  }

  /** Returns the sign, 1 or -1, with which a slot of {@link #facets} bounds its simplex. */
  public int incidence(int k, int slot) {
    int simplex = Slots.tupleOf(slot, k + 1);
    int position = slot - (k + 1) * simplex;
    return sign(k, simplex) * (1 - 2 * (position & 1));
  }

  /** Returns, for each k-simplex, the slots of {@code facets(k + 1)} that hold it. */
  public Slots cofacets(int k) {
    return cofacets.get(k).get();
  }

  /** Returns, for each vertex, the slots of {@code vertices(k)} that hold it. */
  public Slots corners(int k) {
    return corners.get(k).get();
  }

  /**
   * Returns the k-faces of each cell, for 0 < k < n: its {@link #facets}, or a tetrahedron's edges
   * 01, 02, 03, 12, 13 and 23.
   */
  public int[] faces(int k) {
    return k == dimension - 1 ? facets(dimension) : tetrahedronEdges.get();
  }

  /** Returns, for each k-simplex, the slots of {@link #faces} that hold it. */
  public Slots cellsAt(int k) {
    return k == dimension - 1 ? cofacets(k) : cellsAt.get(k).get();
  }

  /** Returns the geometry with unsigned volumes. */
  public Geometry geometry(Dual dual) {
    return geometry(DualKind.of(dual, false));
  }

  public Geometry geometry(DualKind kind) {
    return geometries.computeIfAbsent(kind, absent -> new Geometry(this, kind));
  }

  /** Returns the length, area or volume of each k-simplex, and 1 for a vertex. */
  public double[] volumes(int k) {
    return k == dimension ? cellVolumes : volumes.get(k).get();
  }

  /** Returns x, y and z of each oriented edge, from its tail to its head. */
  public double[] edgeVectors() {
    return edgeVectors.get();
  }

  /** Returns x, y and z of each oriented triangle's unit normal. */
  public double[] normals() {
    return normals.get();
  }

  /** Returns an edge's vector, or a triangle's normal times its area. */
  public Vec extent(int k, int simplex) {
    return k == 1
        ? Vec.at(edgeVectors(), simplex)
        : Vec.at(normals(), simplex).times(volumes(2)[simplex]);
  }

  /** Returns a new array of the k-simplices in the boundary, ascending. */
  public int[] boundary(int k) {
    if (k == dimension) {
      return new int[0];
    }
    BitSet found = new BitSet(count(k));
    if (k == dimension - 1) {
      for (int facet : facets(dimension)) {
        found.flip(facet); // One that lies in two cells is flipped back.
      }
    } else {
      for (int simplex : boundary(k + 1)) {
        Arrays.stream(facets(k + 1), (k + 2) * simplex, (k + 2) * (simplex + 1))
            .forEach(found::set);
      }
    }
    return found.stream().toArray();
  }

  /** Returns such as "edge 4 (vertices 1, 2)", for messages. */
  public String describe(int k, int simplex) {
    String name = Simplex.name(k) + " " + given(k, simplex);
    return k == 0
        ? name
        : Arrays.stream(vertices(k), (k + 1) * simplex, (k + 1) * (simplex + 1))
            .mapToObj(vertex -> Integer.toString(given(0, vertex)))
            .collect(joining(", ", name + " (vertices ", ")"));
  }

  private double[] measure(int k) {
    int[] tuples = skeleton.vertices[k];
    double[] measures = new double[count(k)];
    for (int simplex = 0; simplex < measures.length; simplex++) {
      measures[simplex] = Simplex.volume(points, tuples, k, simplex);
    }
    return measures;
  }

  private int[] findTetrahedronEdges() {
    int[] faces = facets(3);
    int[] sides = facets(2);
    int[] edges = new int[6 * count(3)];
    for (int cell = 0; cell < count(3); cell++) {
      int face123 = 3 * faces[4 * cell];
      int face023 = 3 * faces[4 * cell + 1];
      int face012 = 3 * faces[4 * cell + 3];
      edges[6 * cell] = sides[face012 + 2];
      edges[6 * cell + 1] = sides[face012 + 1];
      edges[6 * cell + 2] = sides[face023 + 1];
      edges[6 * cell + 3] = sides[face123 + 2];
      edges[6 * cell + 4] = sides[face123 + 1];
      edges[6 * cell + 5] = sides[face123];
    }
    return edges;
  }

  private double[] findEdgeVectors() {
    int[] ends = vertices(1);
    double[] vectors = new double[3 * count(1)];
    for (int edge = 0; 2 * edge < ends.length; edge++) {
      Vec along = Vec.at(points, ends[2 * edge + 1]).minus(Vec.at(points, ends[2 * edge]));
      along.times(sign(1, edge)).store(vectors, edge);
    }
    return vectors;
  }

  private double[] findNormals() {
    int[] tuples = vertices(2);
    double[] vectors = new double[tuples.length];
    for (int triangle = 0; 3 * triangle < tuples.length; triangle++) {
      Vec origin = Vec.at(points, tuples[3 * triangle]);
      Vec first = Vec.at(points, tuples[3 * triangle + 1]).minus(origin);
      Vec second = Vec.at(points, tuples[3 * triangle + 2]).minus(origin);
      first.cross(second).unit().times(sign(2, triangle)).store(vectors, triangle);
    }
    return vectors;
  }
}
