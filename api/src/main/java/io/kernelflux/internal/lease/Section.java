package io.kernelflux.internal.lease;

import static java.util.Objects.requireNonNull;

import io.kernelflux.internal.threads.Callback;
import io.kernelflux.internal.threads.Futures;
import io.kernelflux.internal.threads.Mailbox;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.util.context.Context;
import reactor.util.context.ContextView;

/**
 * A user's exclusive section: one long lease, and a table of its own in which the operations inside
 * take turns. Resources that they make join the lease. The Reactor context carries it to them.
 */
public final class Section {
  static final String NAME = "an exclusive section";

  final LeaseTable<Resource> inner = new LeaseTable<>();
  final Map<Resource, Mode> claims = new LinkedHashMap<>();
  @Nullable Turn turn;

  /** The section that it lies in, which may be on another device or have ended. */
  final @Nullable Section around;

  /** The table of the operations outside all sections, which also tells devices apart. */
  private final LeaseTable<Resource> outermost;

  private final Executor deviceThread;
  private final Map<Resource, Turn> adopted = new HashMap<>();
  private final Sinks.Empty<Void> interrupted = Sinks.empty();
  private volatile @Nullable RuntimeException interruption;
  private volatile boolean ended;

  Section(@Nullable Section around, LeaseTable<Resource> outermost, Executor deviceThread) {
    this.around = around;
    this.outermost = outermost;
    this.deviceThread = deviceThread;
  }

  /** The innermost section around an operation, on any device. Safe on any thread. */
  public static @Nullable Section of(ContextView context) {
    return context.getOrDefault(Section.class, null);
  }

  /** The body inside this section. If that is interrupted, the body is cancelled and fails. */
  public <T> Flux<T> enclose(Mono<Void> begun, Publisher<T> body) {
    return begun
        .thenMany(Callback.around(body).contextWrite(Context.of(Section.class, this)))
        // An error from the other publisher would be passed on without cancelling the body.
        .takeUntilOther(interrupted.asMono())
        .concatWith(Mono.fromSupplier(() -> interruption).flatMap(Mono::error));
  }

  /** The first section, from this one outwards, that is on that device and has not ended. */
  static @Nullable Section innermost(@Nullable Section from, LeaseTable<Resource> outermost) {
    Section found = from;
    while (found != null && (found.outermost != outermost || found.ended)) {
      found = found.around;
    }
    return found;
  }

  /** Whether {@code section} is {@code outer}, or lies in it. */
  static boolean isWithin(@Nullable Section section, Section outer) {
    return section != null && (section == outer || isWithin(section.around, outer));
  }

  /** Whether an operation in the sections of other devices can wait for a resource. */
  static boolean mayWaitFor(@Nullable Section from, Resource resource) {
    if (from != null && from.ended) {
      return mayWaitFor(from.around, resource);
    }
    // Nothing outside a section can hold what was made in it.
    return from == null || isWithin(resource.bornIn, from);
  }

  @Nullable Section outer() {
    return innermost(around, outermost);
  }

  boolean isHeld() {
    return turn != null && turn.granted().isDone() && !turn.granted().isCompletedExceptionally();
  }

  boolean hasEnded() {
    return ended;
  }

  boolean holds(Resource resource) {
    return claims.containsKey(resource) || adopted.containsKey(resource);
  }

  /** Extends the lease, and those around it, to a resource so new that nobody else can hold it. */
  void adopt(Resource resource) {
    Section outer = outer();
    LeaseTable<Resource> table = outer == null ? outermost : outer.inner;
    adopted.put(resource, new Turn(deviceThread, table, Map.of(resource, Mode.EXCLUSIVE), NAME));
    if (outer != null) {
      outer.adopt(resource);
    }
  }

  /** Lets go of a freed resource, so that a long section does not collect them. */
  void forget(Resource resource) {
    Turn lease = adopted.remove(resource);
    if (lease != null) {
      lease.release();
    }
    Section outer = outer();
    if (outer != null) {
      outer.forget(resource);
    }
  }

  /** Fails the body, whatever it is waiting for. */
  void interrupt(RuntimeException reason) {
    interruption = reason;
    Mailbox.SIGNALS.execute(interrupted::tryEmitEmpty);
    requireNonNull(turn).granted().completeExceptionally(reason);
  }

  /** Hands the lease on, once the operations that were subscribed inside have had their turn. */
  CompletableFuture<Void> end() {
    ended = true;
    Turn own = turn;
    turn = null;
    if (own == null) {
      return Futures.DONE;
    }
    own.granted().cancel(false);
    Map<Resource, Mode> all = new HashMap<>(claims);
    adopted.keySet().forEach(resource -> all.put(resource, Mode.EXCLUSIVE));
    return new Turn(deviceThread, inner, all, NAME)
        .granted()
        .thenRun(
            () -> {
              List.copyOf(adopted.values()).forEach(Turn::release);
              own.release();
            });
  }
}
