package io.kernelflux.dec;

import io.kernelflux.ByteProgress;
import io.kernelflux.dec.internal.graph.Graph;
import io.kernelflux.dec.internal.graph.Lowering;
import io.kernelflux.dec.internal.graph.Node;
import io.kernelflux.dec.internal.graph.Split;
import io.kernelflux.dec.internal.graph.Value;
import io.kernelflux.dec.internal.linear.Matrices;
import io.kernelflux.dec.internal.linear.SparseMatrix;
import io.kernelflux.dec.internal.operators.Domain;
import io.kernelflux.dec.internal.operators.Space;
import io.kernelflux.dec.internal.run.Assembler;
import io.kernelflux.files.FileIo;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import reactor.core.publisher.Mono;

/**
 * The sparse matrix of a linear expression, from {@link Dec#matrix}. Immutable. Rows and columns
 * are numbered as the values of a {@link Field} are.
 */
public final class OperatorMatrix {
  /** Takes the entries of a matrix. */
  @FunctionalInterface
  public interface Entries {
    void accept(int row, int column, double value);
  }

  private final SparseMatrix matrix;

  private OperatorMatrix(SparseMatrix matrix) {
    this.matrix = matrix;
  }

  static Mono<OperatorMatrix> of(
      Assembler assembler,
      Expression expression,
      Mesh mesh,
      String name,
      FieldType type,
      Map<String, Field> fields) {
    Map<String, FieldType> types = Fields.typesOn(mesh, fields);
    types.put(name, type);
    Lowering lowering = new Lowering(mesh.dimension(), assembler.options(), types);
    lowering.balance(name);
    Value.Form unknown = lowering.lower(Expression.field(name));
    Graph graph = lowering.graph();
    Node whole = lowering.nodeOf(lowering.affineValue(expression, unknown, name));
    Split split = Split.of(graph, whole, Set.of(unknown.node()), Set.of());
    Node linear = split.linear();
    if (linear == null || split.rest() != null) {
      throw new ExpressionException(
          "it has no matrix, because it has a term without " + name + ".",
          expression.toString(),
          0);
    }
    Domain domain = assembler.tables().domain();
    IntUnaryOperator rows =
        i -> linear.space().equals(Space.NUMBER) ? 0 : domain.given(linear.space(), i);
    IntUnaryOperator columns = j -> domain.given(unknown.node().space(), j);
    return assembler
        .evaluate(
            lowering,
            Matrices.coefficientsOf(graph, linear, unknown.node()),
            Fields.valuesOn(mesh, fields))
        .flatMap(
            values ->
                Assembler.onWorker(
                    () -> values.of(graph, linear, unknown.node()).renumbered(rows, columns)))
        .map(OperatorMatrix::new);
  }

  public int rows() {
    return matrix.rows();
  }

  public int columns() {
    return matrix.columns();
  }

  /** How many entries are not 0. */
  public int entries() {
    return matrix.entries();
  }

  /** Visits those entries, by rows and then by columns, both counted from 0. */
  public void forEach(Entries action) {
    matrix.forEach(action::accept);
  }

  /**
   * Writes it in Matrix Market's coordinate format, which counts from 1, with gzip if the name ends
   * in {@code .gz}. The file is replaced only when it is whole.
   */
  public Mono<Void> write(Path file) {
    return FileIo.write(file, ByteProgress.NONE, this::print);
  }

  /** The same to a stream, which is flushed and left open. */
  public Mono<Void> write(OutputStream out) {
    return FileIo.write(out, ByteProgress.NONE, this::print);
  }

  @Override
  public String toString() {
    return "OperatorMatrix[%d by %d, %d entries]".formatted(rows(), columns(), entries());
  }

  private void print(OutputStream out, ByteProgress meter) throws IOException {
    Writer text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.US_ASCII));
    text.write("%%MatrixMarket matrix coordinate real general\n");
    text.write(rows() + " " + columns() + " " + entries() + "\n");
    long bytes = 0;
    StringBuilder lines = new StringBuilder();
    for (int row = 0; row < rows(); row++) {
      lines.setLength(0);
      matrix.forEachIn(
          row,
          (i, j, value) ->
              lines.append(i + 1).append(' ').append(j + 1).append(' ').append(value).append('\n'));
      text.append(lines);
      bytes += lines.length();
      meter.update(bytes, -1);
    }
    text.flush();
  }
}
