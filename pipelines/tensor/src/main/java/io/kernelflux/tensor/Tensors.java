package io.kernelflux.tensor;

import io.kernelflux.Device;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.DeviceScope;
import io.kernelflux.Job;
import io.kernelflux.tensor.internal.kernel.DeviceData;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * The tensor pipeline on one device. Immutable and cheap to make. Every operation is cold: nothing
 * runs until subscription, and each subscription runs it once.
 *
 * <pre>{@code
 * TensorOp swap = TensorOp.permute(List.of(0, 2), List.of(1, 3));
 * Mono<SymmetricTensor> swapped = Tensors.on(device).apply(swap, tensor);
 * }</pre>
 *
 * <p>The first use of an operation on some spaces builds its plan, off the device's thread and the
 * subscriber's. A cancel stops that too.
 *
 * <p><strong>Errors</strong> are signalled, not thrown: {@link IllegalArgumentException}, with the
 * leg or field and before any launch, if an operation does not suit its tensors or is too large to
 * plan; {@link DeviceMemoryException} if the device has no room.
 */
public final class Tensors {
  private final DeviceScope scope;
  private final Operations operations;

  private Tensors(DeviceScope scope, Operations operations) {
    this.scope = scope;
    this.operations = operations;
  }

  public static Tensors on(Device device) {
    return new Tensors(device, new Operations(PlanCache.shared().plans, device));
  }

  /** The same pipeline with another cache for its plans. */
  public Tensors withPlanCache(PlanCache cache) {
    return new Tensors(scope, new Operations(cache.plans, scope.device()));
  }

  /**
   * Emits {@code alpha * op(operands)}. Upload, launches and download are one job.
   *
   * <p><strong>Leases:</strong> none. It waits for memory that running jobs will give back.
   *
   * <p><strong>Cancellation:</strong> frees the memory once the device has finished.
   */
  public Mono<SymmetricTensor> apply(TensorOp op, SymmetricTensor... operands) {
    List<SymmetricTensor> given = List.of(operands);
    return submit(() -> operations.onHost(null, op, given));
  }

  /** Like {@link #apply}, for {@code beta * dst + alpha * op(operands)} in the type of dst. */
  public Mono<SymmetricTensor> applyTo(
      SymmetricTensor dst, TensorOp op, SymmetricTensor... operands) {
    List<SymmetricTensor> given = List.of(operands);
    return submit(() -> operations.onHost(dst, op, given));
  }

  /** Like {@link DeviceTensor#inner}, for tensors on the host. */
  public Mono<Complex> inner(SymmetricTensor a, SymmetricTensor b) {
    return submit(() -> operations.inner(a, b));
  }

  /** Like {@link DeviceTensor#norm}, for a tensor on the host. */
  public Mono<Double> norm(SymmetricTensor tensor) {
    return submit(() -> operations.norm(tensor));
  }

  /** Like {@link DeviceTensor#asMatrix}, for a tensor on the host. */
  public BlockMatrix<SymmetricTensor> asMatrix(SymmetricTensor tensor) {
    return BlockMatrix.onHost(tensor, scope);
  }

  /**
   * Builds an operation's plan ahead of its first use, and emits the spaces of its result.
   *
   * <p><strong>Leases:</strong> none. <strong>Cancellation:</strong> gives up waiting for the plan.
   */
  public Mono<TensorSpace> prepare(TensorOp op, TensorSpace... operands) {
    List<TensorSpace> given = List.of(operands);
    return Mono.defer(() -> operations.prepare(op, given));
  }

  /**
   * Runs assignments in order, as one job. That costs far less than a job for each.
   *
   * <p><strong>Leases:</strong> exclusive on the targets and shared on the other operands, all
   * together until the device has finished.
   *
   * <p><strong>Cancellation:</strong> all of them run, or none.
   */
  public Mono<Void> run(List<Assignment> assignments) {
    List<Assignment> given = List.copyOf(assignments);
    return submit(() -> operations.assign(given));
  }

  /**
   * Runs {@code body} with a copy of the tensor on the device. It and every tensor that is made
   * from it are freed however the body ends; on a cancel, once the device has finished with them.
   *
   * <p><strong>Memory:</strong> it first waits for room for the tensor and, unless that is more
   * than half of the device, for two more like it.
   *
   * <p><strong>Leases:</strong> none but those of the body's operations.
   */
  public <T> Mono<T> using(
      SymmetricTensor tensor, Function<? super DeviceTensor, ? extends Mono<? extends T>> body) {
    return this.<T>usingMany(tensor, body).singleOrEmpty();
  }

  /** Like {@link #using(SymmetricTensor, Function)}, for a body of many values. */
  public <T> Flux<T> usingMany(
      SymmetricTensor tensor,
      Function<? super DeviceTensor, ? extends Publisher<? extends T>> body) {
    Device device = scope.device();
    long bytes = (long) tensor.space().size() * tensor.scalarType().bytes();
    long peak = Math.max(bytes, Math.min(3 * bytes, device.info().memoryBytes() / 2));
    return device.usingMany(peak, job -> upload(job, tensor), body);
  }

  /**
   * Runs {@code body} with a pipeline whose tensors are all freed however the body ends.
   *
   * <p><strong>Leases:</strong> none but those of the body's operations.
   */
  public <T> Mono<T> using(Function<? super Tensors, ? extends Mono<? extends T>> body) {
    return scope.device().using(inner -> body.apply(new Tensors(inner, operations)));
  }

  /** Like {@link #using(Function)}, for a body of many values. */
  public <T> Flux<T> usingMany(Function<? super Tensors, ? extends Publisher<? extends T>> body) {
    return scope.device().usingMany(inner -> body.apply(new Tensors(inner, operations)));
  }

  /**
   * Emits a copy of the tensor on the device.
   *
   * <p><strong>Discard:</strong> if this pipeline came from {@link #using(Function)}, that closes
   * it. Otherwise the subscriber does; it is freed if the subscriber cancels before receiving it,
   * and after garbage collection if an operator drops it.
   *
   * <p><strong>Leases:</strong> none.
   */
  public Mono<DeviceTensor> upload(SymmetricTensor tensor) {
    return scope.create(job -> upload(job, tensor));
  }

  /**
   * Emits a tensor of zeros on the device, which is owned as in {@link #upload}.
   *
   * <p><strong>Leases:</strong> none. <strong>Cancellation:</strong> frees it.
   */
  public Mono<DeviceTensor> zeros(TensorSpace space, ScalarType type) {
    return scope.create(
        job -> new DeviceTensor(operations, space, DeviceData.zeros(job, type, space.size())));
  }

  private DeviceTensor upload(Job job, SymmetricTensor tensor) {
    return new DeviceTensor(operations, tensor.space(), DeviceData.upload(job, tensor.numbers));
  }

  private <T> Mono<T> submit(Supplier<Planned<?, T>> operation) {
    return new DeferredJob<>(() -> operation.get().submitTo(scope));
  }
}
