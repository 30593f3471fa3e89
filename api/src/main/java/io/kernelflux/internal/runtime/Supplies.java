package io.kernelflux.internal.runtime;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The new memory and the constants of one running job: first reserved, then provided. */
final class Supplies {
  private final Engine engine;
  private final Footprint footprint;
  private final MemoryRequest request;
  private List<ConstantCopy> pinned = List.of();
  private boolean reserved;
  private boolean provided;

  Supplies(Engine engine, Footprint footprint, Nesting nesting) {
    this.engine = engine;
    this.footprint = footprint;
    Scope owner = footprint.kept.isEmpty() ? null : footprint.kept.get(0).owner;
    MemoryBudget.Amount amount = amount(Footprint.bytes(footprint.kept));
    this.request =
        new MemoryRequest(engine, nesting, owner, amount, footprint.copied, footprint.older);
  }

  /** Waits for room. To withdraw, cancel the future. */
  CompletableFuture<Void> reserve() {
    engine.memoryWaits.add(request);
    return request.admitted;
  }

  /** Fills the room that has been reserved. */
  CompletableFuture<Void> provide() {
    reserved = true;
    footprint.kept.forEach(allocation -> allocation.charge(request.budget(), engine.holdings));
    // Pinned first, or the job's own buffers could evict them.
    pinned = engine.constants.pin(footprint.constants);
    return Futures.after(engine.allocator.provide(footprint.created), this::uploadConstants);
  }

  /** Gives back all but the buffers that the job keeps. The device must have finished with it. */
  void release() {
    if (!reserved) {
      return;
    }
    engine.constants.unpin(pinned);
    footprint.scratch.forEach(engine.allocator::free);
    if (!provided) {
      footprint.kept.forEach(engine.allocator::free);
      footprint.kept.forEach(allocation -> allocation.refund(engine.holdings));
    }
    request.budget().release(amount(0), footprint.copied);
  }

  private CompletableFuture<Void> uploadConstants() {
    provided = true;
    return ConstantCache.upload(pinned);
  }

  private MemoryBudget.Amount amount(long keptBytes) {
    return new MemoryBudget.Amount(keptBytes, Footprint.bytes(footprint.scratch), 0);
  }
}
