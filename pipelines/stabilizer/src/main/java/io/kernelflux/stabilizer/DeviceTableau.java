package io.kernelflux.stabilizer;

import static java.util.Objects.requireNonNull;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceException;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.DeviceValue;
import io.kernelflux.Job;
import io.kernelflux.stabilizer.internal.DeviceRows;
import io.kernelflux.stabilizer.internal.PackedRows;
import io.kernelflux.stabilizer.internal.analysis.Entanglement;
import io.kernelflux.stabilizer.internal.analysis.Equality;
import io.kernelflux.stabilizer.internal.analysis.LogicalBasis;
import io.kernelflux.stabilizer.internal.analysis.Pairing;
import io.kernelflux.stabilizer.internal.elimination.Elimination;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * A mutable tableau in a device's memory, from {@link Stabilizers#using}.
 *
 * <p>An operation that needs no decision on the host also has a form, such as {@link #rankIn}, that
 * adds its steps to a {@link Job}. The result can be had once that job has finished.
 *
 * <p><strong>Leases:</strong> exclusive until the device has finished, and
 * <strong>cancellation</strong> changes nothing, unless an operation says otherwise.
 *
 * <p><strong>Errors</strong> are signalled, not thrown: {@link IllegalStateException} once it is
 * closed; {@link DeviceException} on a fault, after which reads fail too until it is overwritten;
 * {@link DeviceMemoryException}, with the tableau untouched, if the device has no room for working
 * copies; {@link IllegalArgumentException} for a qubit that the tableau lacks.
 *
 * <p>An operation on "a valid tableau" takes mixed states and dependent rows. For an invalid one it
 * changes nothing, and signals an {@link IllegalArgumentException} in the words of {@link #check}.
 * That check runs once, and again only after a write that can spoil a valid tableau: {@link
 * #overwrite}, a form without phases, a projection on an imaginary Pauli, or a write of your own to
 * {@link #words} or {@link #phases}.
 */
public final class DeviceTableau implements DeviceValue {
  static final String CANONICALIZATION = "a canonicalization";

  private static final String SUBSYSTEM_HINT =
      " If the rows are the gauge group of a subsystem code, use subsystemCode().";

  private final DeviceRows data;
  private final Ledger ledger;
  private final String subject;

  /** Adds the steps that upload it. */
  DeviceTableau(Job job, Tableau tableau) {
    data = DeviceRows.upload(job, tableau.packed());
    ledger = new Ledger(data);
    subject = DeviceRows.subject(data.rows(), data.qubits());
    job.inTurn(() -> ledger.replace(tableau.history()));
  }

  @Override
  public List<DeviceBuffer<?>> buffers() {
    return data.buffers();
  }

  /**
   * The letters, for your own kernels, laid out as {@link Tableau#fromPacked} takes them. A kernel
   * that writes them must leave the spare bits zero.
   */
  public DeviceBuffer<long[]> words() {
    return data.words();
  }

  /** For your own kernels: each row's power of i, which must stay from 0 to 3. */
  public DeviceBuffer<int[]> phases() {
    return data.phases();
  }

  public int rows() {
    return data.rows();
  }

  public int qubits() {
    return data.qubits();
  }

  /** The standard form with phases; see {@link #canonicalize(CanonicalOptions)}. */
  public Mono<Pivots> canonicalize() {
    return canonicalize(CanonicalOptions.defaults());
  }

  /**
   * Reduces this tableau in place to a canonical form, and emits its pivots.
   *
   * <p><strong>Cancellation:</strong> stops between iterations. The rows still generate the same
   * group, but may not be canonical. The Gottesman form reorders the columns only if it finishes.
   */
  public Mono<Pivots> canonicalize(CanonicalOptions options) {
    return submit(CANONICALIZATION, job -> canonicalizeIn(job, options));
  }

  /** {@link #canonicalize()} as steps of a job. */
  public Supplier<Pivots> canonicalizeIn(Job job) {
    return canonicalizeIn(job, CanonicalOptions.defaults());
  }

  /** {@link #canonicalize(CanonicalOptions)} as steps of a job. */
  public Supplier<Pivots> canonicalizeIn(Job job, CanonicalOptions options) {
    return reduce(job, options, null);
  }

  /** The standard form with phases; see {@link #canonicalizeWithProgress(CanonicalOptions)}. */
  public Flux<Progress> canonicalizeWithProgress() {
    return canonicalizeWithProgress(CanonicalOptions.defaults());
  }

  /**
   * Like {@link #canonicalize(CanonicalOptions)}, with progress. A slow subscriber misses values
   * and does not hold the loop back. The last value, which none misses, has the pivots.
   */
  public Flux<Progress> canonicalizeWithProgress(CanonicalOptions options) {
    return device()
        .<Progress>submitWithProgress(
            (job, emit) -> {
              job.name(CANONICALIZATION);
              job.subject(subject);
              Supplier<Pivots> pivots =
                  reduce(job, options, done -> emit.accept(new Progress(done, Optional.empty())));
              return () -> new Progress(1, Optional.of(pivots.get()));
            });
  }

  /**
   * Emits how many rows are independent, up to phases.
   *
   * <p><strong>Leases:</strong> shared.
   */
  public Mono<Integer> rank() {
    return submit("a rank", this::rankIn);
  }

  /** {@link #rank()} as steps of a job. */
  public Supplier<Integer> rankIn(Job job) {
    return Entanglement.rank(job, data);
  }

  /**
   * Emits whether the rows stabilize a state, naming some that show it if they do not. Rows that
   * anticommute are sought with random probes, which miss with a probability below 2<sup>-64</sup>.
   */
  public Mono<Validity> check() {
    return exclusively(ValidityCheck.of(this));
  }

  /**
   * Emits whether two valid tableaux on one device have the same qubits and group, signs included.
   *
   * <p><strong>Leases:</strong> exclusive, on both.
   */
  public Mono<Boolean> isSameState(DeviceTableau other) {
    return submitIfBothValid(other, "a comparison", job -> Equality.of(job, data, other.data));
  }

  /**
   * Emits the entropy in bits of a set of a valid tableau's qubits. A repeated qubit counts once.
   */
  public Mono<Integer> entropy(int... qubits) {
    int[] set = qubits.clone();
    return submitIfValid("an entropy", job -> Entanglement.entropy(job, data, set));
  }

  /** Emits the entropy across every cut of a valid tableau; see {@link Bigram#entropies}. */
  public Mono<int[]> entropies() {
    return bigram().map(Bigram::entropies);
  }

  /** Emits the ends of the rows that a valid tableau has in the clipped gauge. */
  public Mono<Bigram> bigram() {
    return submitIfValid("a bigram", job -> Entanglement.clippedEnds(job, data))
        .map(ends -> new Bigram(qubits(), ends));
  }

  /**
   * Traces qubits out of a valid tableau, in place, and emits how many rows remain. These are the
   * top rows of {@link Form#RREF} over the list; the others become the identity.
   *
   * <p><strong>Cancellation:</strong> either the qubits are traced out, or the rows generate the
   * same group as before.
   */
  public Mono<Integer> traceOut(int... qubits) {
    int[] listed = qubits.clone();
    return exclusively(
        requireValid()
            .then(update("a trace-out", job -> Entanglement.traceOut(job, data, listed))));
  }

  /** Emits a valid tableau's logical operators and destabilizers. */
  public Mono<Logicals> logicals() {
    return exclusively(
            requireValid("", SUBSYSTEM_HINT)
                .then(submit("logical operators", job -> LogicalBasis.of(job, data))))
        .publishOn(Schedulers.boundedElastic())
        .map(
            basis ->
                new Logicals(
                    new Tableau(basis.stabilizers()),
                    new Tableau(basis.destabilizers()),
                    new Tableau(basis.logicalX()),
                    new Tableau(basis.logicalZ())));
  }

  /**
   * Takes the rows for the gauge group of a subsystem code, and emits that code. Only the rows that
   * commute with all others need to be valid.
   *
   * <p><strong>Leases:</strong> shared.
   */
  public Mono<SubsystemCode> subsystemCode() {
    return Subsystems.of(this);
  }

  /**
   * Emits any rows sorted into anticommuting pairs and a rest, such as a subsystem code's gauge
   * operators. This takes a pass over the tableau for each row.
   *
   * <p><strong>Leases:</strong> shared.
   */
  public Mono<AnticommutingPairs> anticommutingPairs() {
    return submit("anticommuting pairs", this::anticommutingPairsIn);
  }

  /** {@link #anticommutingPairs()} as steps of a job. */
  public Supplier<AnticommutingPairs> anticommutingPairsIn(Job job) {
    Supplier<Pairing> pairing = Pairing.of(job, data);
    return () -> {
      Pairing pairs = pairing.get();
      return new AnticommutingPairs(
          new Tableau(pairs.firsts()), new Tableau(pairs.seconds()), new Tableau(pairs.unpaired()));
    };
  }

  /**
   * Applies a unitary circuit U, so that each row R becomes U R U<sup>&dagger;</sup>. The tableau
   * need not be valid, and may have more qubits than the circuit.
   *
   * <p><strong>Cancellation:</strong> stops between iterations, however long the circuit. All of it
   * is applied, or none.
   *
   * <p><strong>Errors:</strong> {@link IllegalArgumentException}, with the tableau untouched, if
   * the circuit is not unitary, or uses a qubit that the tableau lacks.
   */
  public Mono<Void> apply(Circuit circuit) {
    return Circuits.apply(this, circuit);
  }

  /**
   * {@link #apply(Circuit)} as steps of a job. Each call has a working copy until the job ends, so
   * join neighbouring circuits into one.
   */
  public void applyIn(Job job, Circuit circuit) {
    Circuits.apply(job, this, circuit);
  }

  /**
   * Like {@link #apply(Circuit)}, for any circuit, and emits its outcomes. The seed also draws the
   * noise, and works as for {@link #measure}. If the circuit measures or resets, the tableau must
   * be valid, and is first put in standard form. So a cancel or a refusal may leave other rows, of
   * the same group.
   *
   * <p>A mixed state can gain rank. If the result has more independent rows than the tableau has
   * rows, that is an {@link IllegalArgumentException}; see {@link Tableau#withSpareRows}.
   */
  public Mono<Measurements> apply(Circuit circuit, long seed) {
    return Circuits.apply(this, circuit, seed);
  }

  /**
   * Projects a valid tableau on a Pauli, as QuantumClifford.jl's {@code project!} does.
   *
   * <p><strong>Cancellation:</strong> leaves the projected group or the original one.
   *
   * <p><strong>Errors:</strong> {@link IllegalArgumentException} if the text is not one Pauli on
   * this tableau's qubits.
   *
   * @param pauli dense, such as {@code -XZ_}, with a letter for every qubit; or sparse, such as
   *     {@code X0*Z1}
   */
  public Mono<Projection> project(String pauli) {
    return Projections.project(this, pauli);
  }

  /**
   * Measures a Hermitian Pauli: {@linkplain #project projects} on it, with the sign that the seed
   * decides if both are possible. The outcome also depends on how many measurements and resets the
   * state has been through, so one seed for all calls gives independent outcomes, and a run that
   * repeats. That count stays with a state through downloads and uploads, but is not kept in files.
   *
   * <p>A Pauli that is {@linkplain Projection.Independent independent} of the rows takes the place
   * of a dependent or identity row. With none, that is an {@link IllegalArgumentException}; see
   * {@link Tableau#withSpareRows}.
   *
   * <p><strong>Cancellation:</strong> leaves the measured group or the original one.
   */
  public Mono<Outcome> measure(String pauli, long seed) {
    return Projections.measure(this, pauli, seed);
  }

  /**
   * Emits the expectation value of a Pauli, spelled as for {@link #project}, in a valid tableau.
   */
  public Mono<Expectation> expectation(String pauli) {
    return Projections.expectation(this, pauli);
  }

  /**
   * Emits the magnitude of this pure state's inner product with another on the same device.
   *
   * <p><strong>Leases:</strong> exclusive, on both.
   *
   * <p><strong>Errors:</strong> {@link IllegalArgumentException} unless both have the same qubits
   * and full rank; {@link DeviceMemoryException} without room for eight times one of them.
   */
  public Mono<InnerProduct> innerProduct(DeviceTableau other) {
    return Projections.innerProduct(this, other);
  }

  /**
   * Emits a copy on the host.
   *
   * <p><strong>Leases:</strong> shared.
   */
  public Mono<Tableau> download() {
    return device().submit(this::downloadIn);
  }

  /** {@link #download()} as steps of a job. */
  public Supplier<Tableau> downloadIn(Job job) {
    AtomicReference<History> history = new AtomicReference<>();
    job.inTurn(() -> history.set(ledger.history()));
    Supplier<PackedRows> rows = data.read(job);
    return () -> Tableau.checked(rows.get(), requireNonNull(history.get()));
  }

  /**
   * Replaces the rows with those of a tableau of the same shape. The count of {@linkplain #measure
   * measurements} goes on, so a seed does not repeat its outcomes.
   *
   * <p><strong>Cancellation:</strong> all rows are replaced, or none.
   */
  public Mono<Void> overwrite(Tableau tableau) {
    return device().execute(job -> overwriteIn(job, tableau));
  }

  /** {@link #overwrite(Tableau)} as steps of a job. */
  public void overwriteIn(Job job, Tableau tableau) {
    data.write(job, tableau.packed());
    job.inTurn(() -> ledger.replace(tableau.history()));
  }

  DeviceRows data() {
    return data;
  }

  Ledger ledger() {
    return ledger;
  }

  /** For a caller that holds this tableau exclusively. */
  Mono<Void> requireValid() {
    return requireValid("", "");
  }

  <T> Mono<T> submitIfBothValid(DeviceTableau other, String name, Function<Job, Supplier<T>> plan) {
    return exclusively(
        requireValid()
            .then(other.requireValid("In the other tableau: ", ""))
            .then(submit(name, plan)),
        other);
  }

  /** Like {@link #submit}, for a job that changes the rows but leaves valid ones valid. */
  <T> Mono<T> update(String name, Function<Job, Supplier<T>> plan) {
    return submit(name, job -> ledger.keepingValidity(job, plan));
  }

  /** Runs a job on this tableau, whose lack of memory is blamed on the tableau. */
  <T> Mono<T> submit(String name, Function<Job, Supplier<T>> plan) {
    return device()
        .submit(
            job -> {
              job.name(name);
              job.subject(subject);
              return plan.apply(job);
            });
  }

  private <T> Mono<T> submitIfValid(String name, Function<Job, Supplier<T>> plan) {
    return exclusively(requireValid().then(submit(name, plan)));
  }

  private Mono<Void> requireValid(String subject, String ifAnticommuting) {
    return Mono.defer(() -> ledger.history().valid() ? Mono.empty() : ValidityCheck.of(this))
        .filter(validity -> !validity.isValid())
        .flatMap(
            fault -> {
              String hint =
                  fault.verdict() == Validity.Verdict.ANTICOMMUTING ? ifAnticommuting : "";
              return Mono.error(new IllegalArgumentException(subject + fault.describe() + hint));
            });
  }

  private Supplier<Pivots> reduce(
      Job job, CanonicalOptions options, @Nullable DoubleConsumer observer) {
    Function<Job, Supplier<int[]>> steps =
        its -> new Elimination(its, data, options).reduce(data, data, observer);
    Supplier<int[]> columns =
        options.phases() ? ledger.keepingValidity(job, steps) : steps.apply(job);
    return () -> new Pivots(options.form(), rows(), qubits(), columns.get());
  }

  @Override
  public String toString() {
    return "tableau of " + rows() + " rows and " + qubits() + " qubits on " + device();
  }
}
