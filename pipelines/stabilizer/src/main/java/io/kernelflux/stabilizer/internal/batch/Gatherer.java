package io.kernelflux.stabilizer.internal.batch;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;
import org.reactivestreams.Publisher;
import org.reactivestreams.Subscription;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.FluxSink;
import reactor.core.scheduler.Schedulers;
import reactor.util.context.Context;

/**
 * Groups values with no timer: each request is answered with what has arrived since the last. So a
 * slow source is never waited for, and a fast one fills the lists while the consumer is busy.
 *
 * <p>It asks for one value at a time, since a value's weight is unknown until it comes, and pauses
 * while a full list is waiting.
 */
public final class Gatherer<T> extends BaseSubscriber<T> {
  private record Weighed<T>(T value, long weight) {}

  private final FluxSink<List<T>> sink;
  private final ToLongFunction<? super T> scale;
  private final long capacity;
  private final Queue<Weighed<T>> queue = new ConcurrentLinkedQueue<>();
  private final AtomicLong queuedWeight = new AtomicLong();
  private final AtomicInteger drainsWanted = new AtomicInteger();
  private volatile boolean completed;

  private Gatherer(FluxSink<List<T>> sink, ToLongFunction<? super T> scale, long capacity) {
    this.sink = sink;
    this.scale = scale;
    this.capacity = capacity;
  }

  /**
   * Emits lists that weigh at most {@code capacity}, or hold a single value. The source's error is
   * passed on at once.
   */
  public static <T> Flux<List<T>> gather(
      Publisher<? extends T> source, ToLongFunction<? super T> scale, long capacity) {
    return Flux.create(
        sink -> {
          Gatherer<T> gatherer = new Gatherer<>(sink, scale, capacity);
          sink.onRequest(lists -> gatherer.drain()).onDispose(gatherer);
          source.subscribe(gatherer);
        });
  }

  @Override
  public Context currentContext() {
    return Context.of(sink.contextView());
  }

  @Override
  protected void hookOnSubscribe(Subscription subscription) {
    request(1);
  }

  @Override
  protected void hookOnNext(T value) {
    long weight = scale.applyAsLong(value);
    boolean hasRoom = queuedWeight.addAndGet(weight) < capacity;
    queue.add(new Weighed<>(value, weight));
    drain();
    if (hasRoom) {
      request(1);
    }
  }

  @Override
  protected void hookOnComplete() {
    completed = true;
    drain();
  }

  @Override
  protected void hookOnError(Throwable failure) {
    sink.error(failure);
  }

  /** Whichever thread comes first drains for all, which keeps the lists in order. */
  private void drain() {
    if (drainsWanted.getAndIncrement() > 0) {
      return;
    }
    for (int wanted = 1; wanted > 0; wanted = drainsWanted.addAndGet(-wanted)) {
      while (sink.requestedFromDownstream() > 0 && !queue.isEmpty()) {
        sink.next(take());
      }
      if (completed && queue.isEmpty()) {
        sink.complete();
      }
    }
  }

  private List<T> take() {
    List<T> values = new ArrayList<>();
    long taken = 0;
    do {
      Weighed<T> next = queue.remove();
      values.add(next.value());
      taken += next.weight();
    } while (!queue.isEmpty() && taken + queue.element().weight() <= capacity);
    long left = queuedWeight.addAndGet(-taken);
    if (left < capacity && left + taken >= capacity) {
      // A source may compute or block in a request, and this thread has results to deliver.
      Schedulers.boundedElastic().schedule(() -> request(1));
    }
    return values;
  }
}
