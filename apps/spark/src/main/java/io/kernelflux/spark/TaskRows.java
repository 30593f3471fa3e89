package io.kernelflux.spark;

import io.kernelflux.DeviceMemoryException;
import io.kernelflux.dec.SolverException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.function.Function;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * One partition's results. Spark's iterators belong to the task's thread, so that thread reads a
 * chunk of rows, waits while the device computes them together, and hands them on one by one.
 */
final class TaskRows<I, O> implements Iterator<Row> {
  static final int CHUNK_ROWS = 1024;
  static final long CHUNK_BYTES = 16 << 20;

  /** Enough jobs under way that the device does not wait for the host between them. */
  private static final int IN_FLIGHT = 16;

  private final Iterator<Row> rows;
  private final RowOperation<I, O> operation;
  private final int width;
  private final TaskDevice device;
  private final Queue<Pending> chunk = new ArrayDeque<>();

  /** A row that has been read, and that gets either a result or an error. */
  private final class Pending {
    final Row row;
    @Nullable O result;
    @Nullable String error;

    Pending(Row row) {
      this.row = row;
    }

    Mono<O> settle(Mono<O> computation) {
      return computation
          .doOnNext(value -> result = value)
          .doOnError(failure -> error = describe(failure))
          .onErrorComplete(TaskRows::isTheRowsFault);
    }

    Row toRow() {
      Object[] cells = new Object[row.length() + width + 1];
      for (int i = 0; i < row.length(); i++) {
        cells[i] = row.get(i);
      }
      if (result != null) {
        Object[] added = operation.cells(result).toArray();
        System.arraycopy(added, 0, cells, row.length(), added.length);
      }
      cells[cells.length - 1] = error;
      return RowFactory.create(cells);
    }
  }

  /** The operation has so many columns. */
  TaskRows(Iterator<Row> rows, RowOperation<I, O> operation, int width, TaskDevice device) {
    this.rows = rows;
    this.operation = operation;
    this.width = width;
    this.device = device;
  }

  @Override
  public boolean hasNext() {
    return !chunk.isEmpty() || rows.hasNext();
  }

  @Override
  public Row next() {
    if (chunk.isEmpty()) {
      computeChunk();
    }
    return chunk.remove().toRow();
  }

  private void computeChunk() {
    List<I> inputs = new ArrayList<>();
    List<Pending> readable = new ArrayList<>();
    long bytes = 0;
    while (chunk.size() < CHUNK_ROWS && bytes < CHUNK_BYTES && rows.hasNext()) {
      Pending pending = new Pending(rows.next());
      chunk.add(pending);
      bytes += bytesHeldBy(pending.row);
      try {
        I input = operation.read(pending.row);
        bytes += operation.bytes(input);
        inputs.add(input);
        readable.add(pending);
      } catch (IllegalArgumentException bad) {
        pending.error = describe(bad);
      }
    }
    device.run(
        opened ->
            operation
                .compute(opened, inputs)
                .zipWithIterable(readable, (result, pending) -> pending.settle(result))
                .flatMap(Function.identity(), IN_FLIGHT)
                .then());
  }

  /** A row waits in its chunk whole, even if it is bad. */
  private static long bytesHeldBy(Row row) {
    long bytes = 0;
    for (int i = 0; i < row.length(); i++) {
      if (row.get(i) instanceof String text) {
        bytes += text.length();
      } else if (row.get(i) instanceof byte[] content) {
        bytes += content.length;
      }
    }
    return bytes;
  }

  private static String describe(Throwable failure) {
    return Objects.requireNonNullElse(failure.getMessage(), failure.toString());
  }

  /** Whether another attempt on a sound device would fail in the same way. */
  private static boolean isTheRowsFault(Throwable failure) {
    return failure instanceof IllegalArgumentException
        || failure instanceof DeviceMemoryException
        || failure instanceof SolverException;
  }
}
