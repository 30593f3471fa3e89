package io.kernelflux.internal.pool;

import io.kernelflux.Device;
import io.kernelflux.internal.threads.Callback;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.util.context.ContextView;

/** One subscription to a pool: its jobs, which all end at the first error or a cancel. */
public final class Batch<T, R> {
  private final Slots slots;
  private final Slots.Spare spare;
  private final BiFunction<? super Device, ? super T, ? extends Mono<? extends R>> job;
  private final AtomicBoolean ended = new AtomicBoolean();

  public Batch(
      Slots slots,
      ContextView context,
      BiFunction<? super Device, ? super T, ? extends Mono<? extends R>> job) {
    this.slots = slots;
    this.spare = spareOfEnclosingJob(slots, context).orElseGet(Slots.Spare::new);
    this.job = job;
  }

  /** A job is known by the context that it passes on or, if it blocks, by its call. */
  private static Optional<Slots.Spare> spareOfEnclosingJob(Slots slots, ContextView context) {
    List<ContextView> around = new ArrayList<>();
    Callback.current().forEach(call -> around.add(call.context()));
    around.add(context);
    Collections.reverse(around);
    return around.stream()
        .flatMap(each -> each.<Slots.Claim>getOrEmpty(slots).map(Slots.Claim::lend).stream())
        .findFirst();
  }

  public Flux<R> unordered(Publisher<? extends T> inputs, int window) {
    return guarded(inputs).flatMap(this::place, window, 1).doOnCancel(this::end);
  }

  public Flux<R> ordered(Publisher<? extends T> inputs, int window) {
    return guarded(inputs).flatMapSequential(this::place, window, 1).doOnCancel(this::end);
  }

  private Flux<T> guarded(Publisher<? extends T> inputs) {
    return Flux.<T>from(inputs).onErrorResume(this::firstErrorOnly);
  }

  private Mono<R> place(T input) {
    return new Placement<R>(slots, spare, device -> start(device, input), this::firstErrorOnly)
        .result();
  }

  private Mono<? extends R> start(Device device, T input) {
    // Jobs are cancelled one by one, and the slot that one frees may go to the next.
    if (ended.get()) {
      return Mono.never();
    }
    try {
      return job.apply(device, input);
    } catch (LinkageError | VirtualMachineError fatal) {
      // Reactor would throw these past the subscriber, and into the pool's dispatching.
      return Mono.error(new RuntimeException("A job could not start: " + fatal, fatal));
    }
  }

  /**
   * Reactor would drop a second error to its global hook. Its source waits to be cancelled instead,
   * since completing would let later results close the gap.
   */
  private <V> Mono<V> firstErrorOnly(Throwable error) {
    return ended.getAndSet(true) ? Mono.never() : Mono.error(error);
  }

  private void end() {
    ended.set(true);
  }
}
