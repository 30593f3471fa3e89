package io.kernelflux.tensor;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceException;
import io.kernelflux.DeviceValue;
import io.kernelflux.Job;
import io.kernelflux.tensor.internal.Numbers;
import io.kernelflux.tensor.internal.kernel.DeviceData;
import io.kernelflux.tensor.internal.kernel.Elementwise;
import io.kernelflux.tensor.internal.plan.Matching;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import reactor.core.publisher.Mono;

/**
 * A mutable tensor in a device's memory, from {@link Tensors#using}. A method that takes a {@link
 * Job} adds its steps to that job, and builds a missing plan on the calling thread; {@link
 * Tensors#prepare} builds one ahead.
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
public final class DeviceTensor implements DeviceValue {
  final DeviceData data;
  private final Operations operations;
  private final TensorSpace space;

  DeviceTensor(Operations operations, TensorSpace space, DeviceData data) {
    this.operations = operations;
    this.space = space;
    this.data = data;
  }

  /**
   * Its flat data, as in a {@link SymmetricTensor}, for reductions and kernels of your own. It
   * holds floats or doubles, and a complex element is two of them.
   */
  public DeviceBuffer<?> buffer() {
    return data.buffer();
  }

  @Override
  public List<DeviceBuffer<?>> buffers() {
    return List.of(buffer());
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
    return apply(op, List.of(this));
  }

  /** Like {@link #apply(TensorOp)}, for {@code alpha * op(this, other)}. */
  public Mono<DeviceTensor> apply(TensorOp op, DeviceTensor other) {
    return apply(op, List.of(this, other));
  }

  /**
   * Like {@link #apply(TensorOp)}, for a {@linkplain TensorOp#network network} that this begins.
   */
  public Mono<DeviceTensor> apply(TensorOp op, DeviceTensor second, DeviceTensor... others) {
    return apply(op, Stream.concat(Stream.of(this, second), Stream.of(others)).toList());
  }

  /**
   * Sets this tensor to {@code beta * this + alpha * op(operands)}. It must have the result's
   * spaces, be complex if the result is, and not be an operand.
   */
  public Mono<Void> assign(TensorOp op, DeviceTensor... operands) {
    List<Assignment> one = List.of(Assignment.of(this, op, operands));
    return submit(() -> operations.assign(one));
  }

  /** Like {@link #assign}, as steps of a job. */
  public void assignIn(Job job, TensorOp op, DeviceTensor... operands) {
    operations.assign(List.of(Assignment.of(this, op, operands))).addTo(job);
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
    return submit(() -> operations.inner(this, other));
  }

  /** Like {@link #inner}, as steps of a job. It can be had once that has finished. */
  public Supplier<Complex> innerIn(Job job, DeviceTensor other) {
    return operations.inner(this, other).addTo(job);
  }

  /**
   * Emits the root of the inner product with itself, which is the dense array's norm. Huge and tiny
   * elements are scaled before they are squared.
   */
  public Mono<Double> norm() {
    return submit(() -> operations.norm(this));
  }

  /** Like {@link #norm}, as steps of a job. It can be had once that has finished. */
  public Supplier<Double> normIn(Job job) {
    return operations.norm(this).addTo(job);
  }

  /** This tensor as a linear map, to factorize it. */
  public BlockMatrix<DeviceTensor> asMatrix() {
    return BlockMatrix.onDevice(this, operations);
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

  private Mono<DeviceTensor> apply(TensorOp op, List<DeviceTensor> operands) {
    return submit(() -> operations.apply(op, operands))
        .doOnDiscard(DeviceTensor.class, unwanted -> unwanted.close().subscribe());
  }

  private <T> Mono<T> submit(Supplier<Planned<?, T>> operation) {
    return new DeferredJob<>(() -> operation.get().submitTo(scope()));
  }

  /** Room for a tensor of the same spaces and type, which belongs to the job's scope. */
  DeviceTensor uninitializedLike(Job job) {
    return new DeviceTensor(
        operations, space, DeviceData.allocate(job, scalarType(), space.size()));
  }

  Call.Typed typed() {
    return new Call.Typed(space.legs, data.type());
  }

  @Override
  public String toString() {
    return scalarType() + " tensor " + space + " on " + device();
  }
}
