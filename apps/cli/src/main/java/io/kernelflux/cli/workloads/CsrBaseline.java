package io.kernelflux.cli.workloads;

import static io.kernelflux.ElementType.DOUBLE;
import static io.kernelflux.ElementType.INT;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceScope;
import io.kernelflux.DeviceValue;
import io.kernelflux.Job;
import io.kernelflux.Kernel;
import io.kernelflux.Launch;
import io.kernelflux.dec.Dual;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.Mesh;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import reactor.core.publisher.Mono;

/**
 * What fusion is measured against: {@code diffusion * laplacian(u) - codiff(wedge(u, a))} on a
 * surface, with the diagonal star, as a sparse-matrix library runs it at its best. The Laplacian
 * and the codifferential are each assembled beforehand into one CSR matrix, the wedge has a kernel
 * of its own, and nothing is allocated while it runs.
 *
 * @param steps the Laplacian first, and the sum last
 */
public record CsrBaseline(
    List<Launch> steps, DeviceBuffer<double[]> result, List<DeviceBuffer<?>> buffers)
    implements DeviceValue {
  private static final Kernel MULTIPLY =
      Kernel.of(
          """
          // y = M x, for M in compressed sparse rows.
          // Launch:  one index for each row.
          // Races:   none. Index i writes only y[i].
          KERNEL void csrMultiply(
              IN(int) starts, IN(int) columns, IN(double) entries, IN(double) x, OUT(double) y) {
              int i = INDEX;
              int end = starts[i + 1];
              double sum = 0;
              for (int k = starts[i]; k < end; k++) {
                  sum += entries[k] * x[columns[k]];
              }
              y[i] = sum;
          }""");

  private static final Kernel WEDGE =
      Kernel.of(
          """
          // flux[e] = a[e] times the mean of u at the ends of e.
          // Launch:  one index for each edge.
          // Races:   none. Index e writes only flux[e].
          KERNEL void csrWedge(IN(int) ends, IN(double) u, IN(double) a, OUT(double) flux) {
              int e = INDEX;
              flux[e] = 0.5 * a[e] * (u[ends[2 * e]] + u[ends[2 * e + 1]]);
          }""");

  private static final Kernel COMBINE =
      Kernel.of(
          """
          // y = factor * y - x.
          // Launch:  one index for each value.
          // Races:   none. Index i touches only x[i] and y[i].
          KERNEL void csrCombine(double factor, IN(double) x, INOUT(double) y) {
              int i = INDEX;
              y[i] = factor * y[i] - x[i];
          }""");

  /** Assembles the matrices, and uploads them and the fields. */
  public static Mono<CsrBaseline> upload(DeviceScope scope, double diffusion, Field u, Field a) {
    Mesh mesh = u.mesh();
    Matrix codifferential = Matrix.codifferential(mesh);
    Matrix laplacian = codifferential.timesDerivative(mesh.simplices(1));
    return scope.submit(
        job -> {
          DeviceBuffer<int[]> ends = job.upload(INT, mesh.simplices(1));
          DeviceBuffer<double[]> x = job.upload(DOUBLE, u.values());
          DeviceBuffer<double[]> velocity = job.upload(DOUBLE, a.values());
          DeviceBuffer<double[]> flux = job.allocate(DOUBLE, mesh.count(1));
          DeviceBuffer<double[]> advected = job.allocate(DOUBLE, mesh.count(0));
          DeviceBuffer<double[]> result = job.allocate(DOUBLE, mesh.count(0));
          List<DeviceBuffer<?>> buffers =
              new ArrayList<>(List.of(ends, x, velocity, flux, advected, result));
          List<Launch> steps =
              List.of(
                  laplacian.product(job, x, result, buffers),
                  WEDGE.over(mesh.count(1)).with(ends, x, velocity, flux),
                  codifferential.product(job, flux, advected, buffers),
                  COMBINE.over(mesh.count(0)).with(diffusion, advected, result));
          return () -> new CsrBaseline(steps, result, buffers);
        });
  }

  /** Sparse rows, one for each vertex, with their columns ascending. */
  private static final class Matrix {
    private final int[] starts;
    private final int[] columns;
    private final double[] entries;

    private Matrix(int[] starts) {
      this.starts = starts;
      columns = new int[starts[starts.length - 1]];
      entries = new double[columns.length];
    }

    /** The flux out of each vertex's dual cell, over its area. */
    static Matrix codifferential(Mesh mesh) {
      int[] ends = mesh.simplices(1);
      int[] starts = new int[mesh.count(0) + 1];
      for (int vertex : ends) {
        starts[vertex + 1]++;
      }
      Arrays.parallelPrefix(starts, Integer::sum);
      Matrix matrix = new Matrix(starts);

      double[] lengths = mesh.volumes(1);
      double[] dualLengths = mesh.dualVolumes(1, Dual.BARYCENTRIC);
      double[] dualAreas = mesh.dualVolumes(0, Dual.BARYCENTRIC);
      int[] next = starts.clone();
      for (int slot = 0; slot < ends.length; slot++) {
        int edge = slot / 2;
        int k = next[ends[slot]]++;
        double weight = dualLengths[edge] / lengths[edge] / dualAreas[ends[slot]];
        matrix.columns[k] = edge;
        matrix.entries[k] = slot % 2 == 0 ? weight : -weight;
      }
      return matrix;
    }

    /** A row's edges lead first to the lower vertices and then to the higher, each ascending. */
    Matrix timesDerivative(int[] ends) {
      int[] longer = new int[starts.length];
      Arrays.setAll(longer, row -> starts[row] + row);
      Matrix product = new Matrix(longer);
      for (int row = 0; row + 1 < starts.length; row++) {
        int diagonal = longer[row];
        double sum = 0;
        for (int k = starts[row]; k < starts[row + 1]; k++) {
          int other = ends[2 * columns[k]] + ends[2 * columns[k] + 1] - row;
          int place = k + row + (other < row ? 0 : 1);
          diagonal += other < row ? 1 : 0;
          product.columns[place] = other;
          product.entries[place] = Math.abs(entries[k]);
          sum += Math.abs(entries[k]);
        }
        product.columns[diagonal] = row;
        product.entries[diagonal] = -sum;
      }
      return product;
    }

    Launch product(
        Job job,
        DeviceBuffer<double[]> x,
        DeviceBuffer<double[]> y,
        List<DeviceBuffer<?>> buffers) {
      List<DeviceBuffer<?>> parts =
          List.of(job.upload(INT, starts), job.upload(INT, columns), job.upload(DOUBLE, entries));
      buffers.addAll(parts);
      return MULTIPLY.over(starts.length - 1).with(parts.get(0), parts.get(1), parts.get(2), x, y);
    }
  }
}
