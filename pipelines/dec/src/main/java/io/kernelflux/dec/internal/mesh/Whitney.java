package io.kernelflux.dec.internal.mesh;

/**
 * The Whitney k-forms of one cell at a time, for 0 < k < n. Each face has one: the linear vector
 * field whose circulation (k = 1) or flux (k = 2) is 1 on that face and 0 on the others. For one
 * thread.
 */
public final class Whitney {
  /** The corners of each face, in the order of {@link Complex#faces}. */
  private static final int[][] TRIANGLE_EDGES = {{1, 2}, {0, 2}, {0, 1}};

  private static final int[][] TETRAHEDRON_EDGES = {{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}};
  private static final int[][] TETRAHEDRON_FACES = {{1, 2, 3}, {0, 2, 3}, {0, 1, 3}, {0, 1, 2}};

  private final Complex complex;
  private final int n;
  private final int[][] cornersOf;
  private final int[] simplices;

  /** Of the linear function that is 1 at a corner and 0 at the others. */
  private final double[] gradients = new double[3 * 4];

  /** Each face's form at each corner of the cell. It is 0 at a corner that the face lacks. */
  private final double[] atCorners = new double[3 * 4 * 6];

  private final double[] means = new double[3 * 6];
  private int cell = -1;

  public Whitney(Complex complex, int k) {
    this.complex = complex;
    this.n = complex.dimension();
    this.cornersOf = n == 2 ? TRIANGLE_EDGES : k == 1 ? TETRAHEDRON_EDGES : TETRAHEDRON_FACES;
    this.simplices = complex.faces(k);
  }

  /** How many faces a cell has. */
  public int faces() {
    return cornersOf.length;
  }

  public void moveTo(int cell) {
    this.cell = cell;
    findGradients();
    for (int face = 0; face < faces(); face++) {
      int[] corners = cornersOf[face];
      Vec sum = Vec.ZERO;
      for (int i = 0; i < corners.length; i++) {
        Vec next = gradient(corners[(i + 1) % corners.length]);
        Vec value =
            corners.length == 2
                ? next.times(1 - 2 * i)
                : next.cross(gradient(corners[(i + 2) % 3])).times(2);
        value.store(atCorners, 4 * face + corners[i]);
        sum = sum.plus(value);
      }
      sum.times(1.0 / (n + 1)).store(means, face);
    }
  }

  /** The mesh's number for a face of this cell. */
  public int simplex(int face) {
    return simplices[faces() * cell + face];
  }

  public Vec atCorner(int face, int corner) {
    return Vec.at(atCorners, 4 * face + corner);
  }

  /** The integral of a face's form over the cell. */
  public Vec integral(int face) {
    return Vec.at(means, face).times(volume());
  }

  /** The integral of the dot product of two faces' forms over the cell. */
  public double product(int face, int other) {
    double sum = (n + 1) * (n + 1) * Vec.at(means, face).dot(Vec.at(means, other));
    for (int corner : cornersOf[face]) {
      sum += atCorner(face, corner).dot(atCorner(other, corner));
    }
    return sum * volume() / ((n + 1) * (n + 2));
  }

  private double volume() {
    return complex.volumes(n)[cell];
  }

  private Vec gradient(int corner) {
    return Vec.at(gradients, corner);
  }

  /** The gradients at corners 1 to n are the basis that is dual to the sides from corner 0. */
  private void findGradients() {
    Vec origin = point(0);
    Vec a = point(1).minus(origin);
    Vec b = point(2).minus(origin);
    Vec c = n == 3 ? point(3).minus(origin) : a.cross(b);
    double scale = 1 / a.cross(b).dot(c);
    b.cross(c).times(scale).store(gradients, 1);
    c.cross(a).times(scale).store(gradients, 2);
    a.cross(b).times(n == 3 ? scale : 0).store(gradients, 3);
    gradient(1).plus(gradient(2)).plus(gradient(3)).times(-1).store(gradients, 0);
  }

  private Vec point(int corner) {
    return Vec.at(complex.points(), complex.vertices(n)[(n + 1) * cell + corner]);
  }
}
