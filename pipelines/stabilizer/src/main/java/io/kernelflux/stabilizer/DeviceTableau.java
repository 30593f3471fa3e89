package io.kernelflux.stabilizer;

import io.kernelflux.Device;
import io.kernelflux.DeviceException;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.stabilizer.internal.DeviceRows;
import io.kernelflux.stabilizer.internal.PackedRows;
import io.kernelflux.stabilizer.internal.elimination.Elimination;
import java.util.List;
import java.util.function.Supplier;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * A mutable tableau in a device's memory, from {@link Stabilizers#using}. Safe to use from any
 * thread: operations take turns in order of subscription, and no thread blocks.
 *
 * <p><strong>Errors</strong> are signalled, not thrown: {@link IllegalStateException} once it is
 * closed; {@link DeviceException} on a fault, after which reads fail too until it is overwritten.
 */
public final class DeviceTableau {
  private final DeviceRows data;

  DeviceTableau(DeviceRows data) {
    this.data = data;
  }

  public Device device() {
    return data.words().device();
  }

  public int rows() {
    return data.rows();
  }

  public int qubits() {
    return data.qubits();
  }

  /** The standard form with phases; see {@link #canonicalize(CanonicalOptions)}. */
  public Mono<Ranks> canonicalize() {
    return canonicalize(CanonicalOptions.defaults());
  }

  /**
   * Reduces this tableau in place to the standard form, and emits its ranks.
   *
   * <p><strong>Leases:</strong> exclusive, until the device has finished.
   *
   * <p><strong>Cancellation:</strong> stops between iterations. The rows still generate the same
   * group, but may not be canonical.
   *
   * <p><strong>Errors:</strong> {@link DeviceMemoryException}, with the tableau untouched, if the
   * device has no room for a working copy.
   */
  public Mono<Ranks> canonicalize(CanonicalOptions options) {
    return device()
        .<Ranks>submit(
            job -> {
              Elimination elimination = new Elimination(job, data, options);
              job.loop(elimination.loop());
              return elimination.readRanks(job);
            })
        .onErrorMap(DeviceMemoryException.class, this::tooLarge);
  }

  /** The standard form with phases; see {@link #canonicalizeWithProgress(CanonicalOptions)}. */
  public Flux<Progress> canonicalizeWithProgress() {
    return canonicalizeWithProgress(CanonicalOptions.defaults());
  }

  /**
   * Like {@link #canonicalize(CanonicalOptions)}, with progress. A slow subscriber misses values
   * and does not hold the loop back. The last value, which none misses, has the ranks.
   */
  public Flux<Progress> canonicalizeWithProgress(CanonicalOptions options) {
    return device()
        .<Progress>submitWithProgress(
            (job, emit) -> {
              Elimination elimination = new Elimination(job, data, options);
              job.loop(
                  elimination.loop(),
                  elimination.ranks(),
                  ranks -> emit.accept(elimination.progress(ranks)));
              Supplier<Ranks> ranks = elimination.readRanks(job);
              return () -> new Progress(1, ranks.get());
            })
        .onErrorMap(DeviceMemoryException.class, this::tooLarge);
  }

  /**
   * Emits a copy on the host.
   *
   * <p><strong>Leases:</strong> shared. <strong>Cancellation:</strong> changes nothing.
   */
  public Mono<Tableau> download() {
    return device()
        .submit(
            job -> {
              Supplier<PackedRows> rows = data.read(job);
              return () -> new Tableau(rows.get());
            });
  }

  /**
   * Replaces the rows with those of a tableau of the same shape.
   *
   * <p><strong>Leases:</strong> exclusive. <strong>Cancellation:</strong> all rows are replaced, or
   * none.
   */
  public Mono<Void> overwrite(Tableau tableau) {
    return device().execute(job -> data.write(job, tableau.packed()));
  }

  /**
   * Runs {@code body} with no other operation on this tableau between its own; see {@link
   * Device#exclusively}.
   */
  public <T> Mono<T> exclusively(Mono<T> body) {
    return device().exclusively(List.of(data.words(), data.phases()), body);
  }

  /**
   * Refuses new operations, waits for those subscribed before it, and frees the memory. Closing
   * twice is harmless.
   *
   * <p><strong>Cancellation:</strong> once subscribed, the closing goes on.
   */
  public Mono<Void> close() {
    return Mono.when(data.words().close(), data.phases().close());
  }

  DeviceRows data() {
    return data;
  }

  private DeviceMemoryException tooLarge(DeviceMemoryException cause) {
    return DeviceRows.tooLarge(rows(), qubits(), cause);
  }

  @Override
  public String toString() {
    return "tableau of " + rows() + " rows and " + qubits() + " qubits on " + device();
  }
}
