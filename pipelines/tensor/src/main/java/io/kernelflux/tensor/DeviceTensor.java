package io.kernelflux.tensor;

import io.kernelflux.Device;
import io.kernelflux.DeviceException;
import io.kernelflux.tensor.internal.Numbers;
import io.kernelflux.tensor.internal.kernel.DeviceData;
import io.kernelflux.tensor.internal.kernel.Elementwise;
import io.kernelflux.tensor.internal.plan.Matching;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import reactor.core.publisher.Mono;

/**
 * A mutable tensor in a device's memory, from {@link Tensors#using}. Safe to use from any thread:
 * operations take turns in order of subscription, and no thread blocks.
 *
 * <p><strong>Leases:</strong> shared on what an operation reads and exclusive on what it writes,
 * until the device has finished. An operation whose plan is not cached holds all its tensors
 * exclusively, and also while the plan is built.
 *
 * <p><strong>Cancellation:</strong> an operation runs whole, or not at all.
 *
 * <p><strong>Errors</strong> are signalled, not thrown: those of {@link Tensors}; {@link
 * IllegalStateException} once a tensor is closed; {@link DeviceException} on a fault, after which
 * what was being written cannot be used until {@link #overwrite}.
 */
public final class DeviceTensor {
  final DeviceData data;
  private final Jobs jobs;
  private final TensorSpace space;

  DeviceTensor(Jobs jobs, TensorSpace space, DeviceData data) {
    this.jobs = jobs;
    this.space = space;
    this.data = data;
  }

  public Device device() {
    return data.buffer().device();
  }

  public TensorSpace space() {
    return space;
  }

  public ScalarType scalarType() {
    return data.type();
  }

  /**
   * Emits {@code alpha * op(this)} as a new tensor, which is complex if it needs to be.
   *
   * <p><strong>Discard:</strong> the {@code using} that will close this tensor closes the result
   * too. If there is none, the subscriber does, as after {@link Tensors#upload}.
   */
  public Mono<DeviceTensor> apply(TensorOp op) {
    return jobs.apply(op, List.of(this));
  }

  /** Like {@link #apply(TensorOp)}, for {@code alpha * op(this, other)}. */
  public Mono<DeviceTensor> apply(TensorOp op, DeviceTensor other) {
    return jobs.apply(op, List.of(this, other));
  }

  /**
   * Sets this tensor to {@code beta * this + alpha * op(operands)}. It must have the result's
   * spaces, be complex if the result is, and not be an operand.
   */
  public Mono<Void> assign(TensorOp op, DeviceTensor... operands) {
    return jobs.run(List.of(Assignment.of(this, op, operands)));
  }

  /** Adds {@code alpha * other} to this tensor. */
  public Mono<Void> add(double alpha, DeviceTensor other) {
    return assign(TensorOp.identity().withAlpha(alpha).withBeta(1), other);
  }

  /** Like {@link #add(double, DeviceTensor)}. This tensor must be complex. */
  public Mono<Void> add(Complex alpha, DeviceTensor other) {
    return assign(TensorOp.identity().withAlpha(alpha).withBeta(1), other);
  }

  /** Multiplies this tensor in place. 0 gives zeros, whatever it held. */
  public Mono<Void> scale(double factor) {
    return device().execute(job -> job.launch(Elementwise.scale(data, new Complex(factor, 0))));
  }

  /** Like {@link #scale(double)}. This tensor must be complex. */
  public Mono<Void> scale(Complex factor) {
    return device()
        .execute(
            job -> {
              Matching.requireRoomForImaginaryPart(scalarType().toComplex(), scalarType());
              job.launch(Elementwise.scale(data, factor));
            });
  }

  /**
   * Emits the inner product with a tensor of equal spaces: the sum of {@code conj(this) * other},
   * in which each block weighs its sector's quantum dimension.
   */
  public Mono<Complex> inner(DeviceTensor other) {
    return jobs.inner(this, other);
  }

  /**
   * Emits the root of the inner product with itself, which is the dense array's norm. Huge and tiny
   * elements are scaled before they are squared.
   */
  public Mono<Double> norm() {
    return jobs.norm(this);
  }

  /** Emits a copy on the host. */
  public Mono<SymmetricTensor> download() {
    return device()
        .submit(
            job -> {
              Supplier<Numbers> numbers = data.read(job);
              return () -> new SymmetricTensor(space, numbers.get());
            });
  }

  /** Replaces the data with that of a tensor of equal spaces and scalar type. */
  public Mono<Void> overwrite(SymmetricTensor tensor) {
    return device()
        .execute(
            job -> {
              Matching.requireSameSpaces("the source", tensor.space().legs, "dst", space.legs);
              if (tensor.scalarType() != scalarType()) {
                throw new IllegalArgumentException(
                    "A tensor of %s cannot be overwritten with one of %s. Use withScalarType."
                        .formatted(scalarType(), tensor.scalarType()));
              }
              data.write(job, tensor.numbers);
            });
  }

  /**
   * Runs {@code body} with no other operation on this tensor, or on the others, between its own;
   * see {@link Device#exclusively}.
   */
  public <T> Mono<T> exclusively(Mono<T> body, DeviceTensor... others) {
    Stream<DeviceTensor> all = Stream.concat(Stream.of(this), Stream.of(others));
    return device().exclusively(all.map(tensor -> tensor.data.buffer()).toList(), body);
  }

  /**
   * Refuses new operations, waits for those subscribed before it, and frees the memory. Closing
   * twice is harmless.
   *
   * <p><strong>Cancellation:</strong> once subscribed, the closing goes on.
   */
  public Mono<Void> close() {
    return data.buffer().close();
  }

  Call.Typed typed() {
    return new Call.Typed(space.legs, data.type());
  }

  @Override
  public String toString() {
    return scalarType() + " tensor " + space + " on " + device();
  }
}
