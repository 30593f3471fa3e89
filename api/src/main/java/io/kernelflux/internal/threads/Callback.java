package io.kernelflux.internal.threads;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Flux;
import reactor.util.context.Context;
import reactor.util.context.ContextView;

/**
 * One call from the library into a user's code, and the Reactor context around it. An operation
 * that such code waits for with {@code block()} starts with an empty context. The calls that it was
 * subscribed from still tell what is held around it, and so whether it waits for its own caller.
 */
public final class Callback {
  private static final ThreadLocal<List<Callback>> CURRENT = ThreadLocal.withInitial(List::of);
  private static final Set<Callback> UNDER_WAY = ConcurrentHashMap.newKeySet();

  private final Thread thread = Thread.currentThread();

  /** Null once the call has returned, so that an operation begun in it retains nothing. */
  private volatile @Nullable ContextView context;

  private Callback(ContextView context) {
    this.context = context;
  }

  /** The calls that this thread's work was started from. Some may have returned. */
  public static List<Callback> current() {
    return CURRENT.get();
  }

  /**
   * Runs a user's code.
   *
   * @param callers what was {@link #current} when the work that this continues was subscribed
   */
  public static void run(ContextView context, List<Callback> callers, Runnable code) {
    if (context.isEmpty() && callers.isEmpty()) {
      code.run();
      return;
    }
    Callback call = new Callback(context);
    List<Callback> calls = new ArrayList<>(2);
    for (Callback caller : callers) {
      if (caller.context != null) {
        calls.add(caller);
      }
    }
    if (!context.isEmpty()) {
      calls.add(call);
      UNDER_WAY.add(call);
    }
    List<Callback> before = CURRENT.get();
    CURRENT.set(calls);
    try {
      code.run();
    } finally {
      CURRENT.set(before);
      call.context = null;
      UNDER_WAY.remove(call);
    }
  }

  /** The same publisher, whose subscription is a call into a user's code. */
  public static <T> Flux<T> around(Publisher<T> body) {
    return new Flux<>() {
      @Override
      public void subscribe(CoreSubscriber<? super T> actual) {
        run(actual.currentContext(), current(), () -> Flux.from(body).subscribe(actual));
      }
    };
  }

  /** Whether any call in such a context is at work, as opposed to waiting for something. */
  public static boolean isAnyWorking(Predicate<ContextView> wanted) {
    return UNDER_WAY.stream().anyMatch(call -> !call.isParked() && wanted.test(call.context()));
  }

  /** The context around the call, or an empty one once it has returned. */
  public ContextView context() {
    ContextView around = context;
    return around == null ? Context.empty() : around;
  }

  public boolean isParked() {
    return isParked(thread) && context != null;
  }

  /** Whether a thread waits for another. One that sleeps does not. */
  public static boolean isParked(Thread thread) {
    return thread.getState() == Thread.State.WAITING || LockSupport.getBlocker(thread) != null;
  }
}
