package io.kernelflux.benchmarks.workloads;

import static io.kernelflux.cli.workloads.Workload.await;

import io.kernelflux.dec.Mesh;
import io.kernelflux.dec.MeshFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** The surfaces of the exterior calculus workloads. */
final class Meshes {
  private Meshes() {}

  /** The side of a square grid, or a file and how to number its mesh. */
  static Mesh named(List<String> words) {
    if (words.size() == 1) {
      int side = Integer.parseInt(words.get(0));
      return Mesh.grid(side, side);
    }
    Mesh mesh = await(MeshFiles.read(Path.of(words.get(0))));
    return words.get(1).equals("shuffled") ? shuffled(mesh) : mesh;
  }

  /** With its vertices and its triangles numbered at random. */
  private static Mesh shuffled(Mesh mesh) {
    List<Integer> vertices = randomNumbers(mesh.count(0));
    List<Integer> triangles = randomNumbers(mesh.count(2));
    double[] oldPoints = mesh.points();
    double[] points = new double[oldPoints.length];
    for (int i = 0; i < points.length; i++) {
      points[3 * vertices.get(i / 3) + i % 3] = oldPoints[i];
    }
    int[] oldCells = mesh.simplices(2);
    int[] cells = new int[oldCells.length];
    for (int i = 0; i < cells.length; i++) {
      cells[3 * triangles.get(i / 3) + i % 3] = vertices.get(oldCells[i]);
    }
    return Mesh.of(2, points, cells);
  }

  private static List<Integer> randomNumbers(int count) {
    List<Integer> numbers = new ArrayList<>(IntStream.range(0, count).boxed().toList());
    Collections.shuffle(numbers, new Random(count));
    return numbers;
  }
}
