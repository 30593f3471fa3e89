package io.kernelflux.benchmarks.workloads;

import static io.kernelflux.ElementType.FLOAT;
import static io.kernelflux.cli.workloads.Workload.await;
import static java.util.Objects.requireNonNull;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.Kernel;
import io.kernelflux.cli.workloads.Workload;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import reactor.core.publisher.Flux;

/**
 * Kernels as a user would write them, on square arrays of floats, with and without their checks.
 */
final class UserKernels {
  private static final int TILE = 16;
  private static final Map<String, String> SOURCES =
      Map.of(
          "stencil",
          """
          KERNEL void stencil(int n, IN(float) a, IN(float) b, OUT(float) c) {
              int i = INDEX, x = INDEX_X, y = INDEX_Y;
              if (x > 0 && y > 0 && x < n - 1 && y < n - 1) {
                  c[i] = 0.25f * (a[i - 1] + a[i + 1] + a[i - n] + a[i + n] - b[i]);
              }
          }""",
          "product",
          """
          KERNEL void product(int n, IN(float) a, IN(float) b, OUT(float) c) {
              float sum = 0;
              for (int k = 0; k < n; k++) sum += a[INDEX_Y * n + k] * b[k * n + INDEX_X];
              c[INDEX] = sum;
          }""",
          "tiled",
          """
          KERNEL void tiled(int n, IN(float) a, IN(float) b, OUT(float) c) {
              SHARED(float, left, TILE * TILE);
              SHARED(float, right, TILE * TILE);
              int x = LANE % TILE, y = LANE / TILE;
              int row = GROUP / (n / TILE) * TILE + y, column = GROUP % (n / TILE) * TILE + x;
              float sum = 0;
              for (int k = 0; k < n; k += TILE) {
                  left[LANE] = a[row * n + k + x];
                  right[LANE] = b[(k + y) * n + column];
                  BARRIER;
                  for (int j = 0; j < TILE; j++) sum += left[y * TILE + j] * right[j * TILE + x];
                  BARRIER;
              }
              c[row * n + column] = sum;
          }""");

  private UserKernels() {}

  static Workload named(Device device, String name, int side, boolean checked) {
    Kernel written =
        Kernel.of(requireNonNull(SOURCES.get(name))).withConstants(Map.of("TILE", TILE));
    Kernel kernel = checked ? written : written.withoutChecks();
    List<DeviceBuffer<float[]>> arrays =
        IntStream.range(0, 3)
            .mapToObj(each -> await(device.allocate(FLOAT, (long) side * side)))
            .toList();
    Kernel.Grid grid =
        name.equals("tiled")
            ? kernel.groups((side / TILE) * (side / TILE))
            : kernel.over(side, side);
    return Workload.of(device.launch(grid.with(side, arrays.get(0), arrays.get(1), arrays.get(2))))
        .releasedBy(Flux.fromIterable(arrays).concatMap(DeviceBuffer::close).then());
  }
}
