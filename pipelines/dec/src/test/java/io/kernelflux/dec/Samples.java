package io.kernelflux.dec;

import static java.util.Objects.requireNonNull;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import reactor.core.publisher.Mono;

/** Meshes and fields for the operators' tests, and the device that they share. */
final class Samples {
  static final Device JVM = await(Devices.open("jvm"));
  static final DecOptions DIAGONAL = DecOptions.defaults().withHodge(Hodge.DIAGONAL);

  private Samples() {}

  static <T> T await(Mono<T> result) {
    return requireNonNull(result.block(Duration.ofMinutes(1)));
  }

  static Field evaluate(String expression, Map<String, Field> fields) {
    return evaluate(DecOptions.defaults(), expression, fields);
  }

  static Field evaluate(DecOptions options, String expression, Map<String, Field> fields) {
    return await(Dec.on(JVM, options).evaluate(expression, fields));
  }

  static Snapshot last(Simulation simulation) {
    return await(Dec.on(JVM).simulate(simulation).last());
  }

  static Field random(Mesh mesh, FieldType type, Random random) {
    return Field.of(mesh, type, random.doubles(type.length(mesh), -1, 1).toArray());
  }

  /** A small curve, surface or solid that is bent, numbered at random and wound at random. */
  static Mesh irregular(int dimension, Random random) {
    int size = 1 + random.nextInt(3);
    Mesh regular =
        switch (dimension) {
          case 1 -> Mesh.line(4 * size, 1);
          case 2 -> random.nextBoolean() ? Mesh.grid(size, 4) : Mesh.icosphere(size / 2);
          default -> Mesh.box(size, 2, 1);
        };
    return scrambled(regular, random);
  }

  static Mesh scrambled(Mesh mesh, Random random) {
    double jitter = 0.1 * Arrays.stream(mesh.volumes(1)).min().orElseThrow();
    List<Integer> numbers = new ArrayList<>(IntStream.range(0, mesh.count(0)).boxed().toList());
    Collections.shuffle(numbers, random);
    double[] old = mesh.points();
    double[] points = new double[old.length];
    for (int i = 0; i < old.length; i++) {
      points[3 * numbers.get(i / 3) + i % 3] = old[i] + random.nextDouble(-jitter, jitter);
    }
    int[] cells = Arrays.stream(mesh.simplices(mesh.dimension())).map(numbers::get).toArray();
    return Mesh.of(mesh.dimension(), points, cells);
  }

  /** A rhombus of equilateral triangles with sides of 1, so that its dual is well centred. */
  static Mesh equilateral(int side) {
    Mesh grid = Mesh.grid(side, side);
    double[] points = grid.points();
    int[] ends = grid.simplices(1);
    boolean rising =
        IntStream.range(0, grid.count(1))
            .anyMatch(
                e ->
                    (points[3 * ends[2 * e]] - points[3 * ends[2 * e + 1]])
                            * (points[3 * ends[2 * e] + 1] - points[3 * ends[2 * e + 1] + 1])
                        > 0);
    for (int i = 0; i < points.length; i += 3) {
      points[i] += (rising ? 1 - points[i + 1] : points[i + 1]) / 2;
      points[i + 1] *= Math.sqrt(3) / 2;
    }
    int[] cells = grid.simplices(2);
    if (grid.sign(0) < 0) {
      int first = cells[0];
      cells[0] = cells[1];
      cells[1] = first;
    }
    return Mesh.of(2, points, cells);
  }

  /** The primal 1-form of a vector field, by the midpoint rule. */
  static Field oneForm(Mesh mesh, Field.Function... components) {
    double[] points = mesh.points();
    double[] centres = mesh.centres(1, Dual.BARYCENTRIC);
    int[] ends = mesh.simplices(1);
    double[] values = new double[mesh.count(1)];
    for (int e = 0; e < values.length; e++) {
      for (int axis = 0; axis < components.length; axis++) {
        double along = points[3 * ends[2 * e + 1] + axis] - points[3 * ends[2 * e] + axis];
        values[e] +=
            along * components[axis].at(centres[3 * e], centres[3 * e + 1], centres[3 * e + 2]);
      }
    }
    return Field.of(mesh, FieldType.PRIMAL1, values);
  }

  static double largest(Field field) {
    return Arrays.stream(field.array()).map(Math::abs).max().orElseThrow();
  }

  /** Keeps away from the boundary, where a missing neighbour counts as 0. */
  static double largestNear(Field field, double x, double y, double z) {
    Mesh mesh = field.mesh();
    double[] centres =
        mesh.centres(field.type().simplexDimension(mesh.dimension()), Dual.BARYCENTRIC);
    double largest = 0;
    for (int i = 0; i < field.length(); i++) {
      double away =
          Math.hypot(
              Math.hypot(centres[3 * i] - x, centres[3 * i + 1] - y), centres[3 * i + 2] - z);
      largest = away < 0.15 ? Math.max(largest, Math.abs(field.get(i))) : largest;
    }
    return largest;
  }

  static double distance(Field x, Field y) {
    return IntStream.range(0, x.length())
        .mapToDouble(i -> Math.abs(x.get(i) - y.get(i)))
        .max()
        .orElseThrow();
  }

  static double dot(double[] x, double[] y) {
    return IntStream.range(0, x.length).mapToDouble(i -> x[i] * y[i]).sum();
  }
}
