package io.kernelflux.stabilizer;

import io.kernelflux.Demand;
import io.kernelflux.Device;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.DeviceOptions;
import io.kernelflux.Job;
import io.kernelflux.internal.choice.DeviceChoice;
import io.kernelflux.stabilizer.internal.Demands;
import io.kernelflux.stabilizer.internal.DeviceRows;
import io.kernelflux.stabilizer.internal.PackedRows;
import io.kernelflux.stabilizer.internal.elimination.Elimination;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * The stabilizer pipeline on one device. Immutable and cheap to make. Every operation is cold:
 * nothing runs until subscription, and each subscription runs it once.
 *
 * <pre>{@code
 * Mono<Tableau> canonical = Stabilizers.on(device).canonicalize(tableau).map(CanonicalForm::tableau);
 * }</pre>
 */
public final class Stabilizers {
  private final Device device;

  private Stabilizers(Device device) {
    this.device = device;
  }

  public static Stabilizers on(Device device) {
    return new Stabilizers(device);
  }

  /**
   * Opens the device that will canonicalize this one tableau soonest, start-up included.
   *
   * <p>That is the JVM device, with no driver loaded, if it would finish before a GPU could start
   * and finish. Otherwise it is the first that has the room and the loop strategy, of the GPUs, the
   * JVM device and the other CPU devices. If none has, it is the JVM device, whose error will say
   * what is lacking. For many tableaux, start-up matters less: use {@link
   * io.kernelflux.Devices#open}.
   *
   * <p><strong>Discard:</strong> the subscriber closes the device. One that opens after a cancel is
   * closed for it.
   */
  public static Mono<Device> openDeviceFor(
      Tableau tableau, CanonicalOptions options, DeviceOptions limits) {
    Demand demand = Demands.toCanonicalize(tableau.rows(), tableau.qubits());
    return new DeviceChoice(demand.drivenBy(options.strategy()), limits).open();
  }

  /**
   * Opens the device that will run this one circuit soonest, by the rule of {@link
   * #openDeviceFor(Tableau, CanonicalOptions, DeviceOptions)}.
   */
  public static Mono<Device> openDeviceFor(Circuit circuit, DeviceOptions limits) {
    return Circuits.openDeviceFor(circuit, limits);
  }

  /** The standard form with phases; see {@link #canonicalize(Tableau, CanonicalOptions)}. */
  public Mono<CanonicalForm> canonicalize(Tableau tableau) {
    return canonicalize(tableau, CanonicalOptions.defaults());
  }

  /**
   * Emits a canonical form of any tableau, valid or not. Upload, loop and download are one job.
   *
   * <p><strong>Leases:</strong> none. It waits for memory that running jobs will give back.
   *
   * <p><strong>Cancellation:</strong> stops between iterations, and frees the memory once the
   * device has finished.
   *
   * <p><strong>Errors:</strong> {@link DeviceMemoryException}, before any allocation, if the device
   * cannot hold about twice the packed tableau; {@link IllegalArgumentException} if {@link
   * Form#STIM} would hide that the rows contradict each other.
   */
  public Mono<CanonicalForm> canonicalize(Tableau tableau, CanonicalOptions options) {
    return device
        .<CanonicalForm>submit(
            job -> {
              DeviceRows rows = DeviceRows.scratchCopy(job, tableau.packed());
              job.name(DeviceTableau.CANONICALIZATION);
              Supplier<int[]> pivots = new Elimination(job, rows, options).reduce(rows);
              Supplier<PackedRows> result = rows.read(job);
              return () -> CanonicalForm.of(tableau.history(), options, result.get(), pivots.get());
            })
        .onErrorMap(DeviceMemoryException.class, e -> tooLarge(tableau, e));
  }

  /** The standard forms with phases; see {@link #canonicalizeAll(Publisher, CanonicalOptions)}. */
  public Flux<BatchResult> canonicalizeAll(Publisher<Tableau> tableaux) {
    return canonicalizeAll(tableaux, CanonicalOptions.defaults());
  }

  /**
   * Emits a result for each tableau, in order. Those of up to 256 rows and 256 qubits share
   * launches, each of which takes all that have arrived and waits for no more. A larger one goes
   * through {@link #canonicalize}, in its turn. It reads at most four batches ahead of demand, each
   * of up to 2,048 tableaux and 4 MiB, or of one large tableau.
   *
   * <p><strong>Leases:</strong> none.
   *
   * <p><strong>Cancellation:</strong> cancels the source. A running launch finishes, and its memory
   * is then freed.
   *
   * <p><strong>Errors:</strong> a tableau that does not fit the device or the options has the error
   * in its result, and the others go on; map with {@link BatchResult#orElseThrow} to end there. An
   * error of the source or the device ends the {@code Flux}, after the results before it.
   */
  public Flux<BatchResult> canonicalizeAll(Publisher<Tableau> tableaux, CanonicalOptions options) {
    return new Batches(device, options).canonicalize(tableaux);
  }

  /**
   * Runs a unitary circuit; see {@link #run(Circuit, long)}. Any other is an {@link
   * IllegalArgumentException}.
   */
  public Mono<CircuitResult> run(Circuit circuit) {
    return Circuits.run(device, circuit);
  }

  /**
   * Runs a circuit on the state |0...0&gt; of its qubits, as one job. A seed gives the same
   * outcomes and the same rows on every device.
   *
   * <p><strong>Leases:</strong> none. It waits for memory that running jobs will give back.
   *
   * <p><strong>Cancellation:</strong> stops between iterations, however long the circuit.
   *
   * <p><strong>Errors:</strong> {@link IllegalArgumentException} if the circuit has no qubits, or
   * its state is beyond a tableau's limits or the heap; {@link DeviceMemoryException} if the device
   * cannot hold twice the packed state, or three times for a circuit that measures or resets.
   */
  public Mono<CircuitResult> run(Circuit circuit, long seed) {
    return Circuits.run(device, circuit, seed);
  }

  /**
   * Like {@link #run(Circuit, long)}, and now and then tells {@code progress} the fraction done.
   * Its calls come one at a time, off the device thread; a slow one misses values.
   */
  public Mono<CircuitResult> run(Circuit circuit, long seed, DoubleConsumer progress) {
    return Circuits.run(device, circuit, seed, progress);
  }

  /**
   * Runs a circuit on a given state, which may be mixed, as {@link DeviceTableau#apply(Circuit,
   * long)} does. The result has more rows than the start if its measurements and resets need them.
   */
  public Mono<CircuitResult> run(Tableau start, Circuit circuit, long seed) {
    return Circuits.run(this, start, circuit, seed);
  }

  /**
   * Runs {@code body} with a copy of the tableau on the device, which is freed however the body
   * ends. On a cancel that happens once the device has finished with it.
   *
   * <p><strong>Memory:</strong> it first waits for room for the tableau and the two copies that
   * {@link DeviceTableau#logicals} and its like work in. If waiting cannot make that room, it asks
   * for one copy, which is enough for a form, a rank, a check or an entropy.
   *
   * <p><strong>Leases:</strong> none but those of the body's operations.
   */
  public <T> Mono<T> using(
      Tableau tableau, Function<? super DeviceTableau, ? extends Mono<? extends T>> body) {
    return this.<T>usingMany(tableau, body).singleOrEmpty();
  }

  /** Like {@link #using}, for a body of many values. */
  public <T> Flux<T> usingMany(
      Tableau tableau, Function<? super DeviceTableau, ? extends Publisher<? extends T>> body) {
    long rows = DeviceRows.bytes(tableau.packed());
    long least = rows + ValidityCheck.scratchBytes(device, tableau.rows(), tableau.qubits());
    long ample = least + rows;
    return Flux.defer(
            () -> {
              AtomicBoolean admitted = new AtomicBoolean();
              Function<Job, DeviceTableau> upload =
                  job -> {
                    admitted.set(true);
                    return new DeviceTableau(job, tableau);
                  };
              return device
                  .<DeviceTableau, T>usingMany(ample, upload, body)
                  .onErrorResume(
                      refusal -> refusal instanceof DeviceMemoryException && !admitted.get(),
                      refusal -> device.usingMany(least, upload, body));
            })
        .onErrorMap(DeviceMemoryException.class, e -> tooLarge(tableau, e));
  }

  /**
   * Emits a copy of the tableau on the device. Prefer {@link #using}, which cannot leak it.
   *
   * <p><strong>Discard:</strong> the subscriber closes it. It is freed if the subscriber cancels
   * before receiving it, and after garbage collection if an operator drops it.
   *
   * <p><strong>Leases:</strong> none.
   */
  public Mono<DeviceTableau> upload(Tableau tableau) {
    return device
        .create(job -> new DeviceTableau(job, tableau))
        .onErrorMap(DeviceMemoryException.class, e -> tooLarge(tableau, e));
  }

  private static DeviceMemoryException tooLarge(Tableau tableau, DeviceMemoryException cause) {
    return DeviceRows.tooLarge(tableau.rows(), tableau.qubits(), cause);
  }
}
