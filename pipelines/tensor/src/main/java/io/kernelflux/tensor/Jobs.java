package io.kernelflux.tensor;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceScope;
import io.kernelflux.Job;
import io.kernelflux.tensor.internal.Numbers;
import io.kernelflux.tensor.internal.kernel.DeviceData;
import io.kernelflux.tensor.internal.kernel.InnerProduct;
import io.kernelflux.tensor.internal.kernel.Tiling;
import io.kernelflux.tensor.internal.layout.Legs;
import io.kernelflux.tensor.internal.plan.Matching;
import io.kernelflux.tensor.internal.plan.Plans;
import io.kernelflux.tensor.internal.plan.Recipe;
import io.kernelflux.tensor.internal.plan.Value;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Turns operations into jobs of one scope, with the plans that they need. */
final class Jobs {
  private final Device device;
  private final DeviceScope scope;
  private final Plans plans;
  private final Tiling tiling;

  Jobs(Device device, DeviceScope scope, Plans plans) {
    this.device = device;
    this.scope = scope;
    this.plans = plans;
    this.tiling = Tiling.of(device.info());
  }

  Mono<DeviceTensor> create(TensorSpace space, Function<Job, DeviceData> allocation) {
    return scope.submit(
        job -> {
          DeviceTensor tensor = new DeviceTensor(this, space, allocation.apply(job));
          return () -> tensor;
        });
  }

  Mono<TensorSpace> prepare(TensorOp op, List<TensorSpace> operands) {
    return Mono.defer(
        () -> {
          List<Legs> spaces = operands.stream().map(space -> space.legs).toList();
          return plans
              .build(List.of(new Recipe.ForOperation(op.operation, spaces, tiling)))
              .map(built -> spaceOf(built.get(0)));
        });
  }

  Mono<SymmetricTensor> onHost(
      @Nullable SymmetricTensor dst, TensorOp op, List<SymmetricTensor> operands) {
    return Mono.defer(
        () -> {
          List<Call.Typed> typed = operands.stream().map(Jobs::typed).toList();
          Call call = new Call(op, typed, dst == null ? null : typed(dst), tiling);
          return planned(
              List.of(call.recipe),
              call::checkSpaces,
              List::of,
              built -> scope.submit(job -> roundTrip(job, call, built.get(0), dst, operands)));
        });
  }

  Mono<DeviceTensor> apply(TensorOp op, List<DeviceTensor> operands) {
    return Mono.defer(
            () -> {
              Call call = call(null, op, operands);
              return planned(
                  List.of(call.recipe),
                  call::checkSpaces,
                  () -> operands,
                  built ->
                      create(
                          spaceOf(built.get(0)), job -> fresh(job, call, built.get(0), operands)));
            })
        .doOnDiscard(DeviceTensor.class, unwanted -> unwanted.close().subscribe());
  }

  Mono<Void> run(List<Assignment> assignments) {
    return Mono.defer(
        () -> {
          List<Call> calls = new ArrayList<>(assignments.size());
          List<Recipe.ForOperation> recipes = new ArrayList<>(assignments.size());
          for (Assignment each : assignments) {
            Call call = call(each.target(), each.op(), each.operands());
            calls.add(call);
            recipes.add(call.recipe);
          }
          return planned(
              recipes,
              () -> calls.forEach(Call::checkSpaces),
              () -> tensorsOf(assignments),
              built -> scope.execute(job -> assign(job, assignments, calls, built)));
        });
  }

  Mono<Complex> inner(DeviceTensor a, DeviceTensor b) {
    return inner(
        a.typed(), b.typed(), List.of(a, b), (job, product) -> product.record(job, a.data, b.data));
  }

  Mono<Complex> inner(SymmetricTensor a, SymmetricTensor b) {
    return inner(
        typed(a),
        typed(b),
        List.of(),
        (job, product) -> {
          List<DeviceData> copies = copies(job, List.of(a, b));
          return product.record(job, copies.get(0), copies.get(1));
        });
  }

  Mono<Double> norm(DeviceTensor a) {
    return inner(
        a.typed(), a.typed(), List.of(a), (job, product) -> product.recordNorm(job, a.data));
  }

  Mono<Double> norm(SymmetricTensor a) {
    return inner(
        typed(a),
        typed(a),
        List.of(),
        (job, product) -> product.recordNorm(job, DeviceData.scratchCopy(job, a.numbers)));
  }

  private <T> Mono<T> inner(
      Call.Typed a,
      Call.Typed b,
      List<DeviceTensor> leased,
      BiFunction<Job, InnerProduct, Supplier<T>> steps) {
    return Mono.defer(
        () -> {
          Matching.requireSameSpaces("A", a.legs(), "B", b.legs());
          Matching.requireSamePrecision("A", a.type(), "B", b.type());
          return planned(
              List.of(new Recipe.ForInnerProduct(a.legs(), tiling)),
              () -> {},
              () -> leased,
              built -> scope.submit(job -> steps.apply(job, built.get(0))));
        });
  }

  /**
   * Runs a job that needs plans. While missing ones are built, an exclusive section keeps the job's
   * place among the operations on its tensors; else a later one with a cached plan would overtake.
   */
  private <P, T> Mono<T> planned(
      List<? extends Recipe<P>> recipes,
      Runnable checkBeforeBuilding,
      Supplier<List<DeviceTensor>> tensors,
      Function<List<P>, Mono<T>> job) {
    List<P> cached = plans.find(recipes);
    if (cached != null) {
      return job.apply(cached);
    }
    checkBeforeBuilding.run();
    Mono<T> afterBuilding = plans.build(recipes).flatMap(job);
    List<? extends DeviceBuffer<?>> buffers =
        tensors.get().stream().map(tensor -> tensor.data.buffer()).toList();
    return buffers.isEmpty() ? afterBuilding : device.exclusively(buffers, afterBuilding);
  }

  private Call call(@Nullable DeviceTensor target, TensorOp op, List<DeviceTensor> operands) {
    List<Call.Typed> typed = new ArrayList<>(operands.size());
    for (DeviceTensor operand : operands) {
      if (operand == target) {
        throw new IllegalArgumentException(
            "dst is also a source, and would be overwritten while it is read. Use another tensor.");
      }
      typed.add(operand.typed());
    }
    return new Call(op, typed, target == null ? null : target.typed(), tiling);
  }

  private static DeviceData fresh(
      Job job, Call call, Value.Computed plan, List<DeviceTensor> operands) {
    DeviceData target = DeviceData.allocate(job, call.resultType(plan), plan.size());
    call.record(job, plan, dataOf(operands), target);
    return target;
  }

  private static void assign(
      Job job, List<Assignment> assignments, List<Call> calls, List<Value.Computed> plans) {
    for (int i = 0; i < calls.size(); i++) {
      ScalarType unused = calls.get(i).resultType(plans.get(i));
      Assignment each = assignments.get(i);
      calls.get(i).record(job, plans.get(i), dataOf(each.operands()), each.target().data);
    }
  }

  private static Supplier<SymmetricTensor> roundTrip(
      Job job,
      Call call,
      Value.Computed plan,
      @Nullable SymmetricTensor dst,
      List<SymmetricTensor> operands) {
    ScalarType type = call.resultType(plan);
    DeviceData target =
        dst == null
            ? DeviceData.scratch(job, type, plan.size())
            : DeviceData.scratchCopy(job, dst.numbers);
    call.record(job, plan, copies(job, operands), target);
    Supplier<Numbers> result = target.read(job);
    return () -> new SymmetricTensor(spaceOf(plan), result.get());
  }

  /** A tensor that is given twice is copied once. */
  private static List<DeviceData> copies(Job job, List<SymmetricTensor> tensors) {
    IdentityHashMap<SymmetricTensor, DeviceData> copied = new IdentityHashMap<>();
    return tensors.stream()
        .map(each -> copied.computeIfAbsent(each, t -> DeviceData.scratchCopy(job, t.numbers)))
        .toList();
  }

  private static List<DeviceData> dataOf(List<DeviceTensor> tensors) {
    List<DeviceData> data = new ArrayList<>(tensors.size());
    tensors.forEach(tensor -> data.add(tensor.data));
    return data;
  }

  private static List<DeviceTensor> tensorsOf(List<Assignment> assignments) {
    return assignments.stream()
        .flatMap(each -> Stream.concat(Stream.of(each.target()), each.operands().stream()))
        .distinct()
        .toList();
  }

  private static TensorSpace spaceOf(Value.Computed plan) {
    return new TensorSpace(plan.legs(), plan.size());
  }

  private static Call.Typed typed(SymmetricTensor tensor) {
    return new Call.Typed(tensor.space().legs, tensor.scalarType());
  }
}
