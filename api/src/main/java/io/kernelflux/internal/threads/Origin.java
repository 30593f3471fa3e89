package io.kernelflux.internal.threads;

import java.util.List;
import reactor.util.context.ContextView;

/**
 * Where an operation was subscribed, which tells what is held around it.
 *
 * @param callers the calls into a user's code that subscribed it, and that may be blocked on it
 */
public record Origin(ContextView context, List<Callback> callers) {
  /** Call it on the subscriber's thread. */
  public static Origin of(ContextView context) {
    return new Origin(context, Callback.current());
  }
}
