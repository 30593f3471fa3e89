package io.kernelflux.dec.internal.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.dec.Dual;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ComplexTest {
  @Property(tries = 30, seed = "1")
  void numbersFacesInLexicographicOrderWithIncidencesBothWays(
      @ForAll @IntRange(min = 1, max = 3) int n, @ForAll long seed) {
    Complex complex = scrambled(n, new Random(seed));

    for (int k = 1; k <= n; k++) {
      int[] facets = complex.facets(k);
      for (int slot = 0; slot < facets.length; slot++) {
        int left = complex.vertices(k)[slot];
        assertThat(tuple(complex, k - 1, facets[slot]))
            .isEqualTo(
                Arrays.stream(tuple(complex, k, slot / (k + 1))).filter(v -> v != left).toArray());
      }
      for (int f = 1; f < complex.count(k - 1); f++) {
        assertThat(Arrays.compare(tuple(complex, k - 1, f - 1), tuple(complex, k - 1, f)))
            .isNegative();
      }
      assertInverse(complex.cofacets(k - 1), facets);
      assertInverse(complex.corners(k), complex.vertices(k));
    }
  }

  @Property(tries = 30, seed = "2")
  void orientsCellsSoThatInnerFacetsCancel(
      @ForAll @IntRange(min = 1, max = 3) int n, @ForAll long seed) {
    Complex complex = scrambled(n, new Random(seed));

    int[] sums = new int[complex.count(n - 1)];
    for (int slot = 0; slot < complex.facets(n).length; slot++) {
      sums[complex.facets(n)[slot]] += complex.incidence(n, slot);
    }
    assertThat(IntStream.range(0, sums.length).filter(f -> sums[f] != 0).toArray())
        .isEqualTo(complex.boundary(n - 1))
        .hasSize(complex.summary().boundaryFacets());
  }

  @Property(tries = 10, seed = "3")
  void listsTheEdgesOfTetrahedra(@ForAll long seed) {
    Complex complex = scrambled(3, new Random(seed));

    for (int cell = 0, slot = 0; cell < complex.count(3); cell++) {
      int[] corners = tuple(complex, 3, cell);
      for (int low = 0; low < 3; low++) {
        for (int high = low + 1; high < 4; high++) {
          assertThat(tuple(complex, 1, complex.faces(1)[slot++]))
              .containsExactly(corners[low], corners[high]);
        }
      }
    }
  }

  @Property(tries = 20, seed = "4")
  void putsCircumcentresAtEqualDistances(
      @ForAll @IntRange(min = 2, max = 3) int k, @ForAll long seed) {
    Complex complex = scrambled(3, new Random(seed));
    double[] centres = complex.geometry(Dual.CIRCUMCENTRIC).centres(k);

    for (int g = 0; g < complex.count(k); g++) {
      Vec centre = Vec.at(centres, g);
      var radii =
          Arrays.stream(tuple(complex, k, g))
              .mapToDouble(v -> Vec.at(complex.points(), v).minus(centre).length())
              .summaryStatistics();
      assertThat(radii.getMin()).isCloseTo(radii.getMax(), within(1e-12));
    }
  }

  /** Where centres lie inside, each k-simplex and its dual span 1 / C(n, k) of a parallelotope. */
  @Example
  void circumcentricDualsTileTheMesh() {
    double[] regular = {1, 1, 1, 1, -1, -1, -1, 1, -1, -1, -1, 1};
    for (Complex complex :
        List.of(Shapes.icosphere(1), Complex.of(3, regular, new int[] {0, 1, 2, 3}))) {
      int n = complex.dimension();
      for (int k = 0; k <= n; k++) {
        double[] primal = complex.volumes(k);
        double[] dual = complex.geometry(Dual.CIRCUMCENTRIC).dualVolumes(k);
        double spanned =
            IntStream.range(0, dual.length).mapToDouble(g -> primal[g] * dual[g]).sum();
        assertThat(spanned / (k == 0 || k == n ? 1 : n))
            .isCloseTo(complex.summary().measure(), within(1e-12));
      }
    }
  }

  private static void assertInverse(Slots inverse, int[] values) {
    assertThat(inverse.slots()).hasSameSizeAs(values);
    for (int row = 0; row + 1 < inverse.starts().length; row++) {
      int value = row;
      assertThat(
              Arrays.copyOfRange(inverse.slots(), inverse.starts()[row], inverse.starts()[row + 1]))
          .isEqualTo(IntStream.range(0, values.length).filter(s -> values[s] == value).toArray());
    }
  }

  private static int[] tuple(Complex complex, int k, int g) {
    return Arrays.copyOfRange(complex.vertices(k), (k + 1) * g, (k + 1) * (g + 1));
  }

  /** Part of a lattice, with its points jittered and its numbering and winding shuffled. */
  private static Complex scrambled(int n, Random random) {
    Complex lattice =
        switch (n) {
          case 1 -> Shapes.lattice(new int[] {9}, 9);
          case 2 -> Shapes.lattice(new int[] {4, 3}, 4, 3);
          default -> Shapes.lattice(new int[] {2, 2, 1}, 2, 2, 1);
        };
    List<Integer> names = shuffled(lattice.count(0), random);
    double[] points = new double[lattice.points().length];
    for (int i = 0; i < points.length; i++) {
      points[3 * names.get(i / 3) + i % 3] = lattice.points()[i] + 0.1 * random.nextDouble();
    }
    int[] cells =
        shuffled(lattice.count(n), random).stream()
            .skip(random.nextInt(5))
            .flatMap(c -> shuffled(n + 1, random).stream().map(i -> tuple(lattice, n, c)[i]))
            .mapToInt(names::get)
            .toArray();
    return Complex.of(n, points, cells);
  }

  private static List<Integer> shuffled(int count, Random random) {
    List<Integer> numbers = new ArrayList<>(IntStream.range(0, count).boxed().toList());
    Collections.shuffle(numbers, random);
    return numbers;
  }
}
