package io.kernelflux.examples;

import static io.kernelflux.examples.BreadthFirstSearch.UNREACHABLE;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

class BreadthFirstSearchTest {
  @TestFactory
  Stream<DynamicNode> aRandomGraphWithUnreachableVertices() {
    Random random = new Random(1);
    int vertices = 10_007;
    int[] offsets = new int[vertices + 1];
    for (int v = 0; v < vertices; v++) {
      offsets[v + 1] = offsets[v] + (v == 42 ? 50 : random.nextInt(5));
    }
    int[] targets = random.ints(offsets[vertices], 0, vertices).toArray();
    int[] expected = searchWithQueue(offsets, targets, 42);
    assertThat(expected).contains(UNREACHABLE, 10);
    return finds(expected, new BreadthFirstSearch(offsets, targets), 42);
  }

  @TestFactory
  Stream<DynamicNode> aRingTakesEveryIterationAllowed() {
    int[] offsets = IntStream.rangeClosed(0, 300).toArray();
    int[] targets = IntStream.range(0, 300).map(v -> (v + 1) % 300).toArray();
    return finds(IntStream.range(0, 300).toArray(), new BreadthFirstSearch(offsets, targets), 0);
  }

  @TestFactory
  Stream<DynamicNode> aGraphWithNoEdges() {
    return finds(new int[] {UNREACHABLE, 0}, new BreadthFirstSearch(new int[3], new int[0]), 1);
  }

  private static Stream<DynamicNode> finds(int[] expected, BreadthFirstSearch search, int source) {
    return OnEveryStrategy.check(
        (device, strategy) ->
            assertThat(search.distancesFrom(source, device, strategy).block()).isEqualTo(expected));
  }

  private static int[] searchWithQueue(int[] offsets, int[] targets, int source) {
    int[] distances = new int[offsets.length - 1];
    Arrays.fill(distances, UNREACHABLE);
    distances[source] = 0;
    for (Queue<Integer> queue = new ArrayDeque<>(List.of(source)); !queue.isEmpty(); ) {
      int v = queue.remove();
      for (int e = offsets[v]; e < offsets[v + 1]; e++) {
        if (distances[targets[e]] == UNREACHABLE) {
          distances[targets[e]] = distances[v] + 1;
          queue.add(targets[e]);
        }
      }
    }
    return distances;
  }
}
