package io.kernelflux.internal.job;

import static java.util.Objects.requireNonNull;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.internal.lease.Leasing;
import io.kernelflux.internal.lease.Resource;
import io.kernelflux.internal.lease.Section;
import io.kernelflux.internal.memory.DeviceMemory;
import io.kernelflux.internal.memory.Reclaimer;
import io.kernelflux.internal.threads.Futures;
import io.kernelflux.internal.threads.Origin;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.util.Loggers;

/** The buffers that outlive their jobs on one device, from their adoption to their closing. */
public final class Buffers {
  private final String deviceId;
  private final Admission admission;
  private final Leasing leasing;
  private final DeviceMemory memory;
  private final Reclaimer reclaimer;
  private final Set<BufferState> open = new LinkedHashSet<>();
  private boolean warned;

  public Buffers(Admission admission, Leasing leasing, DeviceMemory memory, Reclaimer reclaimer) {
    this.deviceId = memory.info().id();
    this.admission = admission;
    this.leasing = leasing;
    this.memory = memory;
    this.reclaimer = reclaimer;
  }

  /** What is leased of a buffer, which must be this device's. Safe on any thread. */
  public Resource resourceOf(DeviceBuffer<?> given) {
    return requireOwn(given).state;
  }

  /** Closes a scope's buffers, and refuses it new ones. */
  public CompletableFuture<Void> close(Scope scope, Origin origin) {
    scope.ended = true;
    return closeEach(scope.buffers, Section.of(origin.context()));
  }

  public CompletableFuture<Void> closeAll() {
    return closeEach(open, null);
  }

  /** Safe on any thread. */
  <A> Buffer<A> requireOwn(DeviceBuffer<A> given) {
    if (given instanceof Buffer<A> buffer && buffer.home == this) {
      return buffer;
    }
    throw new IllegalArgumentException(
        "Device \"%s\" was given %s, which another Device allocated. Copy it through the host."
            .formatted(deviceId, given));
  }

  /** Gives a new buffer to its scope, and to the sections around the job that makes it. */
  void adopt(Buffer<?> buffer, Origin origin) {
    BufferState state = buffer.state;
    Scope owner = requireNonNull(state.owner);
    if (owner.ended) {
      throw new IllegalStateException("The scope has ended, so it cannot own a new buffer.");
    }
    owner.buffers.add(state);
    open.add(state);
    leasing.adopt(origin, state);
    state.endWatch = reclaimer.watch(buffer, () -> reclaim(state));
  }

  /** Frees a buffer in its turn. {@code from} is the section that the closing comes from. */
  CompletableFuture<Void> close(BufferState state, @Nullable Section from) {
    return leasing.close(state, from, () -> free(state));
  }

  /** Safe on any thread. */
  Mono<Void> closeForUser(BufferState state) {
    return admission.closing(origin -> leasing.closeFor(origin, state, () -> free(state)));
  }

  private CompletableFuture<Void> closeEach(Set<BufferState> states, @Nullable Section from) {
    return Futures.all(List.copyOf(states).stream().map(state -> close(state, from)).toList());
  }

  private void free(BufferState state) {
    requireNonNull(state.owner).buffers.remove(state);
    open.remove(state);
    state.endWatch.run();
    memory.free(state.allocation);
  }

  /** Closes a buffer that was dropped. No job is using it, as a job keeps its buffers reachable. */
  private void reclaim(BufferState state) {
    if (!warned && !state.isClosing() && requireNonNull(state.owner).account == null) {
      warned = true;
      Loggers.getLogger(Buffers.class)
          .warn(
              "A {} on device \"{}\" was never closed. Close it, allocate it in Device.using, or"
                  + " close dropped ones in doOnDiscard. Others will be freed without a warning.",
              state,
              deviceId);
    }
    // From inside the section that made it, which would otherwise keep it to the end.
    CompletableFuture<Void> unused = close(state, state.bornIn);
  }
}
