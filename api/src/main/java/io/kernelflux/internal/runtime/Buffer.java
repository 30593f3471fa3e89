package io.kernelflux.internal.runtime;

import static io.kernelflux.internal.host.Heap.MAX_ARRAY_LENGTH;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceScope;
import io.kernelflux.ElementType;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import reactor.core.publisher.Mono;

/** The one implementation of {@link DeviceBuffer}: an immutable handle to an allocation. */
final class Buffer<A> implements DeviceBuffer<A> {

  final Engine engine;
  final Allocation allocation;
  private final DeviceScope scope;
  private final ElementType<A> type;

  Buffer(DeviceScope scope, Engine engine, ElementType<A> type, Allocation allocation) {
    this.scope = scope;
    this.engine = engine;
    this.type = type;
    this.allocation = allocation;
  }

  /** The buffer as this device's own. */
  static <A> Buffer<A> of(Engine engine, DeviceBuffer<A> given) {
    if (given instanceof Buffer<A> buffer && buffer.engine == engine) {
      return buffer;
    }
    throw new IllegalArgumentException(
        "Device \"%s\" was given %s, which another Device allocated. Copy it through the host."
            .formatted(engine.info.id(), given));
  }

  @Override
  public DeviceScope scope() {
    return scope;
  }

  @Override
  public long version() {
    return allocation.version.get();
  }

  @Override
  public ElementType<A> type() {
    return type;
  }

  @Override
  public long length() {
    return allocation.length;
  }

  @Override
  public Mono<A> read() {
    return length() <= MAX_ARRAY_LENGTH
        ? read(0, (int) length())
        : Mono.error(
            () ->
                new IllegalArgumentException(
                    "The " + allocation + " does not fit one Java array. Read it by ranges."));
  }

  @Override
  public Mono<Void> close() {
    if (allocation.owner == null) {
      return Mono.empty();
    }
    return engine.closing(
        nesting -> {
          if (!allocation.freed) {
            nesting.requireNoDeadlock(engine, allocation);
          }
          // A copy, since the closing goes on even if its subscriber is told not to wait.
          CompletableFuture<Void> closed = engine.close(allocation, nesting).copy();
          engine.leaseWaits.watch(closed, List.of(allocation), nesting);
          return closed;
        });
  }

  @Override
  public String toString() {
    return "a " + allocation + " on device \"" + engine.info.id() + "\"";
  }
}
