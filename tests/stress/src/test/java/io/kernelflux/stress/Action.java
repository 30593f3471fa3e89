package io.kernelflux.stress;

import io.kernelflux.Launch;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * An operation on the device, and the same operation on the {@link Model}.
 *
 * @param inputs the cells whose contents it depends on
 * @param target the cell that it changes, if any
 * @param rounds how often it launches its witness, unless it is cut short
 * @param operation builds it around a launch of its {@link Witness}
 * @param effect given how often the witness ran: the target's new value, or else what is emitted
 */
record Action(
    String name,
    List<Cell> inputs,
    @Nullable Cell target,
    int rounds,
    Function<Launch, Mono<?>> operation,
    IntUnaryOperator effect) {
  static final String CLOSE = "close";

  boolean touchesClosedCell() {
    return (target != null && target.closed) || inputs.stream().anyMatch(cell -> cell.closed);
  }

  boolean readsMarkedCell() {
    return inputs.stream().anyMatch(cell -> cell.marked);
  }
}
