package io.kernelflux.stress;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceMemoryException;
import io.kernelflux.LeaseException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Signal;

/**
 * What would have happened on a device that ran one operation at a time, in order of subscription.
 * It takes from the real run only how often each witness ran, and predicts everything else.
 */
final class Model {
  /** What became of an attempt. */
  enum Outcome {
    SUCCEEDED,
    LEFT_BEFORE_WITNESS,
    LEFT_AFTER_WITNESS,
    FAILED_WHILE_LEAVING,
    FAULTED,
    READ_A_MARK,
    BUFFER_CLOSED,
    DEVICE_CLOSED,
    LEASE_REFUSED,
    OUT_OF_MEMORY,
    ALLOCATION_FAULTED
  }

  private final boolean deviceClosed;

  Model(boolean deviceClosed) {
    this.deviceClosed = deviceClosed;
  }

  /** Checks the next attempt, and applies it to its cells. */
  Outcome apply(Attempt attempt) {
    Action action = attempt.action;
    Outcome outcome = judge(attempt);
    Cell target = action.target();
    int ran = attempt.witnessed.get();
    assertThat(ran).isBetween(0, action.touchesClosedCell() ? 0 : action.rounds());
    if (isClose(action)) {
      target.closed = true;
    } else if (target != null && ran > 0) {
      target.marked = attempt.faulty || action.readsMarkedCell();
      target.value = action.effect().applyAsInt(ran);
    }
    return outcome;
  }

  private Outcome judge(Attempt attempt) {
    Signal<?> signal = attempt.signal;
    // A cancel that meets a value on its way makes singleOrEmpty drop it, yet pass the end on.
    if (signal != null && signal.isOnComplete() && attempt.action.target() == null) {
      signal = null;
    }
    if (attempt.overtaken != null) {
      assertThat(attempt.cancelled || deviceClosed).as("a reason to drop an error").isTrue();
      explain(attempt, attempt.overtaken);
    }
    if (signal == null) {
      assertThat(attempt.cancelled).as("a reason for no signal").isTrue();
      if (attempt.overtaken != null) {
        return Outcome.FAILED_WHILE_LEAVING;
      }
      return attempt.witnessed.get() > 0 ? Outcome.LEFT_AFTER_WITNESS : Outcome.LEFT_BEFORE_WITNESS;
    }
    if (signal.isOnError()) {
      return explain(attempt, signal.getThrowable());
    }
    checkSuccess(attempt, signal.get());
    return Outcome.SUCCEEDED;
  }

  private static void checkSuccess(Attempt attempt, @Nullable Object result) {
    Action action = attempt.action;
    assertThat(action.touchesClosedCell() && !isClose(action)).as("used when closed").isFalse();
    assertThat(action.readsMarkedCell()).as("read when marked").isFalse();
    assertThat(attempt.faulty && action.rounds() > 0).as("a swallowed fault").isFalse();
    assertThat(attempt.witnessed).hasValue(action.rounds());
    if (action.target() == null) {
      assertThat(IntStream.of((int[]) result).distinct().toArray())
          .containsExactly(action.effect().applyAsInt(action.rounds()));
    } else if (result != null) {
      assertThat(result).as("iterations").isEqualTo(action.rounds());
    }
  }

  private Outcome explain(Attempt attempt, Throwable error) {
    Action action = attempt.action;
    String message = String.valueOf(error.getMessage());
    boolean untouched = attempt.witnessed.get() == 0;
    if (error instanceof LeaseException && attempt.failsFast && untouched) {
      return Outcome.LEASE_REFUSED;
    }
    if (error instanceof DeviceMemoryException && untouched) {
      return Outcome.OUT_OF_MEMORY;
    }
    if (message.equals("Injected fault in an allocation.") && untouched) {
      return Outcome.ALLOCATION_FAULTED;
    }
    if (message.contains("may have torn it") && action.readsMarkedCell()) {
      return Outcome.READ_A_MARK;
    }
    if (message.contains(Witness.FAULT) && attempt.faulty && !untouched) {
      return Outcome.FAULTED;
    }
    if (message.contains("is closed: by its own") && action.touchesClosedCell()) {
      return Outcome.BUFFER_CLOSED;
    }
    if (message.matches("Device \".*\" is closed\\.") && deviceClosed) {
      return Outcome.DEVICE_CLOSED;
    }
    throw new AssertionError("Nothing explains this error.", error);
  }

  private static boolean isClose(Action action) {
    return action.name().equals(Action.CLOSE);
  }
}
