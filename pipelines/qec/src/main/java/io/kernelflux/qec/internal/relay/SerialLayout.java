package io.kernelflux.qec.internal.relay;

import io.kernelflux.ConstantArray;
import io.kernelflux.ElementType;
import io.kernelflux.Job;
import io.kernelflux.Kernel;
import io.kernelflux.qec.internal.Draws;
import java.util.List;
import java.util.Map;

/** For processors: a group's shots lie side by side in vectors of 512 bits. */
final class SerialLayout implements Layout {
  private static final int VECTOR_WORDS = 8;

  /**
   * Vectors begin here, on a cache line: G1 puts a large array's first element 16 bytes into one.
   */
  private static final int FIRST_WORD_IN_JAVA = 6;

  private static final int SIZE_FOR_A_LAUNCH = 200_000;

  private final Graph graph;
  private final int firstWord;
  private final List<ConstantArray<int[]>> tables;

  SerialLayout(Graph graph, boolean inJava) {
    this.graph = graph;
    firstWord = inJava ? FIRST_WORD_IN_JAVA : 0;
    tables = List.of(SparseRows.table(graph.errorsOf, 1), SparseRows.table(graph.checksOf, 1));
  }

  @Override
  public Kernel kernel() {
    return Kernel.resource(
            Layout.class, Draws.FILE, "relay.kernel", "fields.kernel", "relay-serial.kernel")
        .withConstants(Map.of("FIELD", graph.marginalBits, "FIRST_WORD", firstWord))
        .withLanes(1);
  }

  @Override
  public List<ConstantArray<int[]>> tables() {
    return tables;
  }

  @Override
  public int shotsInAGroup() {
    return VECTOR_WORDS * Long.SIZE / graph.marginalBits;
  }

  @Override
  public int groupsForAProcessor() {
    return 1;
  }

  @Override
  public long bytesOfAGroup() {
    return (long) Long.BYTES * (firstWord + groupWords());
  }

  @Override
  public int iterationsInALaunch() {
    return SIZE_FOR_A_LAUNCH / graph.size();
  }

  @Override
  public List<Object> ownArguments(Job job, int groups) {
    long words = firstWord + (long) groups * groupWords();
    return List.of(graph.edges, groupWords(), job.scratch(ElementType.LONG, words));
  }

  private int groupWords() {
    int signs = graph.errors() / graph.marginalBits + 1;
    return VECTOR_WORDS * (2 * graph.errors() + graph.edges + graph.checks() + signs);
  }
}
