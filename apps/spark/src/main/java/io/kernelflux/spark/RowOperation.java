package io.kernelflux.spark;

import io.kernelflux.Device;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.Row;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * What a pipeline does to each row. It is made on the driver and sent to the tasks.
 *
 * @param <I> a row's input, as host values
 * @param <O> a row's result, likewise
 */
interface RowOperation<I, O> extends Serializable {

  /**
   * Runs on the task's thread.
   *
   * @throws IllegalArgumentException if the row is bad
   */
  I read(Row row);

  /** About how much memory the input takes, and so its result. */
  long bytes(I input);

  /**
   * Emits a cold result for each input, in order. The error of a {@code Mono} may be its row's
   * fault; that of the {@code Flux} never is.
   */
  Flux<Mono<O>> compute(Device device, List<I> inputs);

  /** A value for each of the columns. Runs on the task's thread. */
  List<Object> cells(O result);
}
