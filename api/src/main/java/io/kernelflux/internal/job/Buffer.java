package io.kernelflux.internal.job;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceScope;
import io.kernelflux.ElementType;
import io.kernelflux.internal.host.Heap;
import reactor.core.publisher.Mono;

/** The one implementation of {@link DeviceBuffer}: an immutable handle to a buffer's state. */
final class Buffer<A> implements DeviceBuffer<A> {
  final Buffers home;
  final BufferState state;
  private final DeviceScope scope;
  private final ElementType<A> type;

  Buffer(Buffers home, DeviceScope scope, ElementType<A> type, BufferState state) {
    this.home = home;
    this.scope = scope;
    this.type = type;
    this.state = state;
  }

  @Override
  public DeviceScope scope() {
    return scope;
  }

  @Override
  public long version() {
    return state.version.get();
  }

  @Override
  public ElementType<A> type() {
    return type;
  }

  @Override
  public long length() {
    return state.allocation.length();
  }

  @Override
  public Mono<A> read() {
    return length() <= Heap.MAX_ARRAY_LENGTH
        ? read(0, (int) length())
        : Mono.error(
            () ->
                new IllegalArgumentException(
                    "The " + state + " does not fit one Java array. Read it by ranges."));
  }

  @Override
  public Mono<Void> close() {
    // The lambda holds this handle, so a buffer that only its closing refers to is not a leak.
    return state.owner == null ? Mono.empty() : Mono.defer(() -> home.closeForUser(state));
  }

  @Override
  public String toString() {
    return "a " + state + " on " + device();
  }
}
