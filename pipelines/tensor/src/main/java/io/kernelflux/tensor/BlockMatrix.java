package io.kernelflux.tensor;

import static java.util.Map.entry;

import io.kernelflux.Device;
import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceScope;
import io.kernelflux.DeviceUnavailableException;
import io.kernelflux.tensor.internal.Numbers;
import io.kernelflux.tensor.internal.dense.DeviceLapack;
import io.kernelflux.tensor.internal.dense.OpenBlas;
import io.kernelflux.tensor.internal.factor.BlockWorkers;
import io.kernelflux.tensor.internal.factor.Factorizer;
import io.kernelflux.tensor.internal.factor.Factorizer.Result;
import io.kernelflux.tensor.internal.factor.Matrices;
import io.kernelflux.tensor.internal.kernel.DeviceData;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * A tensor as the linear map from its domain to its codomain, which has a matrix for each coupled
 * sector. To factorize along other legs, permute first. From {@link DeviceTensor#asMatrix} or
 * {@link Tensors#asMatrix}; each subscription reads the tensor anew.
 *
 * <pre>{@code
 * Mono<Svd<DeviceTensor>> split = tensor.asMatrix().svd(Truncation.keeping(512));
 * }</pre>
 *
 * <p>LAPACK does the work on the host, in double precision, on Reactor's bounded elastic scheduler.
 * Blocks run side by side, on as many threads as the JVM device has, or for another device as the
 * host has cores. On CUDA, cuSOLVER takes the large blocks of an SVD, QR, LQ or {@link #eigh}, if
 * it is installed. The leg that a factorization makes, its <em>bond</em>, is not dual.
 *
 * <p><strong>Leases:</strong> shared on a device's tensor, while it is copied to the host.
 *
 * <p><strong>Cancellation:</strong> stops between blocks.
 *
 * <p><strong>Discard:</strong> results on a device are owned as those of {@link
 * DeviceTensor#apply(TensorOp)} are.
 *
 * <p><strong>Errors</strong> are signalled, not thrown. These name the sector: {@link
 * IllegalArgumentException} for NaN, an infinity, a block that does not suit the operation or a
 * result that overflows; {@link ConvergenceException} for a block that does not converge. {@link
 * DeviceUnavailableException} says what to add if OpenBLAS cannot be loaded.
 *
 * @param <T> {@link DeviceTensor} or {@link SymmetricTensor}
 */
public final class BlockMatrix<T> {
  /** A result of several tensors, which {@link TensorFiles} can write. */
  public sealed interface Factors<T> {
    /** The tensors under the names of their accessors, in order. */
    List<Map.Entry<String, T>> named();

    /**
     * The norm of what was dropped, and so the distance of the factors' product from the tensor.
     */
    default double error() {
      return 0;
    }
  }

  /**
   * {@code u ∘ s ∘ vh}, where u and the adjoint of vh are isometries from the bond.
   *
   * @param s real and diagonal, with each block's values falling
   */
  public record Svd<T>(T u, T s, T vh, double error) implements Factors<T> {
    @Override
    public List<Map.Entry<String, T>> named() {
      return List.of(entry("u", u), entry("s", s), entry("vh", vh));
    }
  }

  /** {@code q ∘ r}: an isometry, and upper triangles whose diagonals are real and not negative. */
  public record Qr<T>(T q, T r) implements Factors<T> {
    @Override
    public List<Map.Entry<String, T>> named() {
      return List.of(entry("q", q), entry("r", r));
    }
  }

  /** {@code l ∘ q}: the adjoint of the adjoint's {@link Qr}. */
  public record Lq<T>(T l, T q) implements Factors<T> {
    @Override
    public List<Map.Entry<String, T>> named() {
      return List.of(entry("l", l), entry("q", q));
    }
  }

  /**
   * {@code v ∘ d ∘ adjoint(v)}, where v is an isometry from the bond.
   *
   * @param d real and diagonal, with each block's values rising
   */
  public record Eigh<T>(T d, T v, double error) implements Factors<T> {
    @Override
    public List<Map.Entry<String, T>> named() {
      return List.of(entry("d", d), entry("v", v));
    }
  }

  /** {@code w ∘ p}: an isometry, and a positive semidefinite map of the domain. */
  public record Polar<T>(T w, T p) implements Factors<T> {
    @Override
    public List<Map.Entry<String, T>> named() {
      return List.of(entry("w", w), entry("p", p));
    }
  }

  /** Where tensors of one kind are kept. */
  interface Home<T> {
    /** Emits on a thread that may block. */
    Mono<SymmetricTensor> fetch(T tensor);

    /** Moves the tensors there, all or none, and emits what {@code result} makes of them. */
    <R> Mono<R> deliver(List<SymmetricTensor> tensors, Function<List<T>, R> result);
  }

  private final T tensor;
  private final Home<T> home;
  private final BlockWorkers workers;
  private final DeviceLapack onDevice;

  private BlockMatrix(T tensor, Home<T> home, DeviceScope scope) {
    this.tensor = tensor;
    this.home = home;
    this.onDevice = new DeviceLapack(scope);
    Device device = scope.device();
    boolean isHost = device.info().type() == DeviceInfo.Type.JVM;
    this.workers =
        new BlockWorkers(
            isHost ? device.info().processors() : Runtime.getRuntime().availableProcessors());
  }

  static BlockMatrix<SymmetricTensor> onHost(SymmetricTensor tensor, DeviceScope scope) {
    return new BlockMatrix<>(tensor, new Host(), scope);
  }

  static BlockMatrix<DeviceTensor> onDevice(DeviceTensor tensor, Operations operations) {
    return new BlockMatrix<>(tensor, new Scope(tensor.scope(), operations), tensor.scope());
  }

  /** The thin singular value decomposition. */
  public Mono<Svd<T>> svd() {
    return svd(Truncation.none());
  }

  public Mono<Svd<T>> svd(Truncation truncation) {
    return run(
        a -> a.svd(truncation), (t, error) -> new Svd<>(t.get(0), t.get(1), t.get(2), error));
  }

  public Mono<Qr<T>> qr() {
    return run(Factorizer::qr, (t, error) -> new Qr<>(t.get(0), t.get(1)));
  }

  public Mono<Lq<T>> lq() {
    return run(
        a -> a.adjoint().qr().map(Result::adjoint), (t, error) -> new Lq<>(t.get(0), t.get(1)));
  }

  /** The eigenvalues and eigenvectors of a tensor that equals its adjoint, within rounding. */
  public Mono<Eigh<T>> eigh() {
    return eigh(Truncation.none());
  }

  /** Like {@link #eigh()}, keeping the values of largest magnitude. */
  public Mono<Eigh<T>> eigh(Truncation truncation) {
    return run(a -> a.eigh(truncation), (t, error) -> new Eigh<>(t.get(0), t.get(1), error));
  }

  /** No sector may be larger in the domain than in the codomain. */
  public Mono<Polar<T>> polar() {
    return run(Factorizer::polar, (t, error) -> new Polar<>(t.get(0), t.get(1)));
  }

  /**
   * Emits the isometry n from a bond onto all of the codomain that the tensor does not reach:
   * {@code adjoint(n) ∘ tensor = 0}. Singular values at the level of rounding count as 0.
   */
  public Mono<T> leftNull() {
    return run(Factorizer::leftNull);
  }

  /** Like {@link #leftNull}, for the map n to a bond with {@code tensor ∘ adjoint(n) = 0}. */
  public Mono<T> rightNull() {
    return run(a -> a.adjoint().leftNull().map(Result::adjoint));
  }

  /** Each sector's block must be square, and not singular within rounding. */
  public Mono<T> inverse() {
    return run(Factorizer::inverse);
  }

  /** Emits the x with {@code tensor ∘ x = b}. The tensor must have an {@link #inverse}. */
  public Mono<T> solve(T b) {
    // Both are read at subscription, so that no later write comes between.
    Mono<Result> solved =
        Mono.zip(home.fetch(tensor), home.fetch(b))
            .flatMap(both -> factorizer(both.getT1()).solve(matrices(both.getT2(), "B")));
    return deliver(solved, (t, error) -> t.get(0));
  }

  /**
   * Emits the principal square root of a map of a space to itself. A real tensor must have no
   * negative eigenvalue, beyond rounding.
   */
  public Mono<T> sqrt() {
    return run(Factorizer::sqrt);
  }

  /** Emits the exponential of {@code factor * tensor}, which must map a space to itself. */
  public Mono<T> exp(double factor) {
    return run(a -> a.exp(new Complex(factor, 0), false));
  }

  /** Like {@link #exp(double)}, with a complex result. */
  public Mono<T> exp(Complex factor) {
    return run(a -> a.exp(factor, true));
  }

  private Mono<T> run(Function<Factorizer, Mono<Result>> work) {
    return run(work, (t, error) -> t.get(0));
  }

  private <R> Mono<R> run(
      Function<Factorizer, Mono<Result>> work, BiFunction<List<T>, Double, R> record) {
    return deliver(home.fetch(tensor).map(this::factorizer).flatMap(work), record);
  }

  private <R> Mono<R> deliver(Mono<Result> work, BiFunction<List<T>, Double, R> record) {
    return work.flatMap(
        result ->
            home.deliver(
                result.tensors().stream().map(BlockMatrix::flat).toList(),
                tensors -> record.apply(tensors, result.error())));
  }

  private Factorizer factorizer(SymmetricTensor host) {
    OpenBlas.requireLapack();
    return new Factorizer(matrices(host, "the tensor"), workers, onDevice);
  }

  private static Matrices matrices(SymmetricTensor host, String name) {
    return Matrices.of(host.space().legs, host.numbers, name);
  }

  private static SymmetricTensor flat(Matrices matrices) {
    Numbers numbers = matrices.flat();
    return new SymmetricTensor(new TensorSpace(matrices.legs(), numbers.elements()), numbers);
  }

  private record Host() implements Home<SymmetricTensor> {
    @Override
    public Mono<SymmetricTensor> fetch(SymmetricTensor tensor) {
      return Mono.just(tensor).publishOn(Schedulers.boundedElastic());
    }

    @Override
    public <R> Mono<R> deliver(
        List<SymmetricTensor> tensors, Function<List<SymmetricTensor>, R> result) {
      return Mono.just(result.apply(tensors));
    }
  }

  private record Scope(DeviceScope scope, Operations operations) implements Home<DeviceTensor> {
    @Override
    public Mono<SymmetricTensor> fetch(DeviceTensor tensor) {
      return tensor.download().publishOn(Schedulers.boundedElastic());
    }

    @Override
    public <R> Mono<R> deliver(
        List<SymmetricTensor> tensors, Function<List<DeviceTensor>, R> result) {
      return scope.create(
          job ->
              result.apply(
                  tensors.stream()
                      .map(
                          t ->
                              new DeviceTensor(
                                  operations, t.space(), DeviceData.upload(job, t.numbers)))
                      .toList()));
    }
  }
}
