package io.kernelflux.internal.runtime;

import io.kernelflux.DeviceScope;
import io.kernelflux.Job;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import reactor.core.publisher.Flux;
import reactor.core.publisher.FluxSink;
import reactor.core.publisher.Mono;
import reactor.util.context.ContextView;

/** Turns plans into publishers, for one scope. Thread-safe. */
abstract class JobScope implements DeviceScope {
  final Engine engine;
  final Scope scope;

  JobScope(Engine engine, Scope scope) {
    this.engine = engine;
    this.scope = scope;
  }

  @Override
  public <T> Mono<T> submit(Function<? super Job, ? extends Supplier<? extends T>> plan) {
    return Mono.create(
        sink -> {
          Execution execution = record(plan, sink.contextView(), Mailbox.of(sink));
          // Reactor calls this only if the subscriber did not get the result.
          sink.onCancel(execution::cancel);
          execution.submit();
        });
  }

  @Override
  public <T> Flux<T> submitWithProgress(
      BiFunction<? super Job, Consumer<T>, ? extends Supplier<? extends T>> plan) {
    return Flux.defer(
        () -> {
          // An operator such as next() cancels after it has the result, and keeps its buffers.
          AtomicReference<T> result = new AtomicReference<>();
          AtomicBoolean received = new AtomicBoolean();
          Consumer<FluxSink<T>> run =
              sink -> {
                Mailbox<T> mailbox = Mailbox.of(sink, result::set);
                Execution execution =
                    record(job -> plan.apply(job, sink::next), sink.contextView(), mailbox);
                sink.onCancel(
                    () -> {
                      if (!received.get()) {
                        execution.cancel();
                      }
                    });
                execution.submit();
              };
          return Flux.create(run, FluxSink.OverflowStrategy.LATEST)
              .doOnNext(value -> received.set(value == result.get()));
        });
  }

  @Override
  @SuppressWarnings("NullAway") // Null is Void's one value.
  public Mono<Void> execute(Consumer<? super Job> plan) {
    return submit(
        job -> {
          plan.accept(job);
          return () -> null;
        });
  }

  private <T> Execution record(
      Function<? super Job, ? extends Supplier<? extends T>> plan,
      ContextView context,
      Mailbox<T> mailbox) {
    long others = engine.meters.jobs.getAndIncrement();
    try {
      engine.limits.requirePlaceBeside(others, "operations");
      Recorder job = new Recorder(this, engine, scope, Nesting.of(context));
      Supplier<? extends T> result = plan.apply(job);
      job.seal();
      return new Execution(engine, job, result, mailbox);
    } catch (Throwable failure) {
      engine.meters.jobs.decrementAndGet();
      if (failure instanceof LinkageError || failure instanceof VirtualMachineError) {
        throw Workers.signallable(failure);
      }
      throw failure;
    }
  }
}
