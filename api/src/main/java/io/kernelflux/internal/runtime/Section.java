package io.kernelflux.internal.runtime;

import io.kernelflux.internal.lease.LeaseTable;
import io.kernelflux.internal.lease.Mode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/**
 * A user's exclusive section: one long lease, and a table of its own in which the operations inside
 * take turns. Buffers that they allocate join the lease.
 */
final class Section {
  private static final String NAME = "an exclusive section";

  final Engine engine;

  /** What the section itself lies in. */
  final Nesting nesting;

  final LeaseTable<Allocation> inner = new LeaseTable<>();
  private final List<Buffer<?>> named;
  private final Map<Allocation, Mode> claims = new LinkedHashMap<>();
  private final Map<Allocation, Turn> adopted = new HashMap<>();
  private final Sinks.Empty<Void> interruption = Sinks.empty();
  private @Nullable Turn turn;
  private volatile boolean ended;
  private volatile boolean interrupted;

  Section(Engine engine, Nesting nesting, List<Buffer<?>> named) {
    this.engine = engine;
    this.nesting = nesting;
    this.named = named;
  }

  /** Ends when the lease is held. */
  CompletableFuture<Void> begin() {
    engine.requireOpen();
    if (ended) {
      return Futures.DONE; // Cancelled already, and nobody is listening.
    }
    engine.limits.requirePlaceBeside(engine.sections.size(), "exclusive sections");
    named.forEach(buffer -> claims.put(buffer.allocation, Mode.EXCLUSIVE));
    nesting.requireUsable(engine, claims.keySet());
    turn = Turn.take(engine, nesting, claims, NAME);
    engine.sections.add(this);
    return turn.granted();
  }

  /** Hands the lease on, once the operations that were subscribed inside have had their turn. */
  CompletableFuture<Void> end() {
    ended = true;
    Turn own = turn;
    turn = null;
    if (own == null) {
      return Futures.DONE;
    }
    engine.sections.remove(this);
    engine.standstill.noteMotion();
    own.granted().cancel(false);
    Map<Allocation, Mode> all = new HashMap<>(claims);
    adopted.keySet().forEach(allocation -> all.put(allocation, Mode.EXCLUSIVE));
    Turn last = new Turn(engine, inner, all, NAME);
    return last.granted()
        .thenRun(
            () -> {
              List.copyOf(adopted.values()).forEach(Turn::release);
              own.release();
            });
  }

  /** Ends the section because its device is closing, whatever its body is waiting for. */
  void interrupt() {
    interrupted = true;
    Mailbox.SIGNALS.execute(interruption::tryEmitEmpty);
    if (turn != null) {
      turn.granted().completeExceptionally(engine.closedError());
    }
    CompletableFuture<Void> unused = end();
  }

  /** The body, which is cancelled and ends with an error if the section is interrupted. */
  <T> Flux<T> untilInterrupted(Flux<T> body) {
    // An error from the other publisher would be passed on without cancelling the body.
    return body.takeUntilOther(interruption.asMono())
        .concatWith(
            Mono.defer(() -> interrupted ? Mono.error(engine.closedError()) : Mono.empty()));
  }

  boolean isHeld() {
    return turn != null && turn.granted().isDone() && !turn.granted().isCompletedExceptionally();
  }

  boolean hasEnded() {
    return ended;
  }

  boolean holds(Allocation allocation) {
    return claims.containsKey(allocation) || adopted.containsKey(allocation);
  }

  /** Extends the lease, and those around it, to a buffer so new that nobody else can hold it. */
  void adopt(Allocation allocation) {
    LeaseTable<Allocation> around = nesting.tableOn(engine);
    adopted.put(allocation, new Turn(engine, around, Map.of(allocation, Mode.EXCLUSIVE), NAME));
    Section outer = nesting.sectionOn(engine);
    if (outer != null) {
      outer.adopt(allocation);
    }
  }

  /** Lets go of a freed buffer, so that a long section does not collect them. */
  void forget(Allocation allocation) {
    Turn lease = adopted.remove(allocation);
    if (lease != null) {
      lease.release();
    }
    Section outer = nesting.sectionOn(engine);
    if (outer != null) {
      outer.forget(allocation);
    }
  }
}
