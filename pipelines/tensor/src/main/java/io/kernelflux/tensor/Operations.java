package io.kernelflux.tensor;

import io.kernelflux.Device;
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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Checks the operations on tensors, and gives their steps for one kind of device. */
final class Operations {
  private final Plans plans;
  private final Tiling tiling;

  Operations(Plans plans, Device device) {
    this.plans = plans;
    this.tiling = Tiling.of(device);
  }

  Mono<TensorSpace> prepare(TensorOp op, List<TensorSpace> operands) {
    List<Legs> spaces = operands.stream().map(space -> space.legs).toList();
    return plans
        .build(List.of(new Recipe.ForOperation(op.operation, spaces, tiling)))
        .map(built -> spaceOf(built.get(0)));
  }

  Planned<?, SymmetricTensor> onHost(
      @Nullable SymmetricTensor dst, TensorOp op, List<SymmetricTensor> operands) {
    List<Call.Typed> typed = operands.stream().map(Operations::typed).toList();
    Call call = new Call(op, typed, dst == null ? null : typed(dst), tiling);
    return planned(call, List.of(), (job, plan) -> roundTrip(job, call, plan, dst, operands));
  }

  Planned<?, DeviceTensor> apply(TensorOp op, List<DeviceTensor> operands) {
    Call call = call(null, op, operands);
    return planned(
        call,
        operands,
        (job, plan) -> {
          DeviceData target = DeviceData.allocate(job, call.resultType(plan), plan.size());
          call.record(job, plan, dataOf(operands), target);
          return () -> new DeviceTensor(this, spaceOf(plan), target);
        });
  }

  Planned<?, Void> assign(List<Assignment> assignments) {
    List<Call> calls = new ArrayList<>(assignments.size());
    List<Recipe.ForOperation> recipes = new ArrayList<>(assignments.size());
    List<DeviceTensor> tensors = new ArrayList<>();
    for (Assignment each : assignments) {
      Call call = call(each.target(), each.op(), each.operands());
      calls.add(call);
      recipes.add(call.recipe);
      tensors.add(each.target());
      tensors.addAll(each.operands());
    }
    return new Planned<>(
        plans,
        recipes,
        () -> calls.forEach(Call::checkSpaces),
        tensors,
        (job, found) -> {
          assign(job, assignments, calls, found);
          return () -> null;
        });
  }

  Planned<?, Complex> inner(DeviceTensor a, DeviceTensor b) {
    return inner(
        a.typed(), b.typed(), List.of(a, b), (job, product) -> product.record(job, a.data, b.data));
  }

  Planned<?, Complex> inner(SymmetricTensor a, SymmetricTensor b) {
    return inner(
        typed(a),
        typed(b),
        List.of(),
        (job, product) -> {
          List<DeviceData> copies = copies(job, List.of(a, b));
          return product.record(job, copies.get(0), copies.get(1));
        });
  }

  Planned<?, Double> norm(DeviceTensor a) {
    return inner(
        a.typed(), a.typed(), List.of(a), (job, product) -> product.recordNorm(job, a.data));
  }

  Planned<?, Double> norm(SymmetricTensor a) {
    return inner(
        typed(a),
        typed(a),
        List.of(),
        (job, product) -> product.recordNorm(job, DeviceData.scratchCopy(job, a.numbers)));
  }

  private <T> Planned<InnerProduct, T> inner(
      Call.Typed a,
      Call.Typed b,
      List<DeviceTensor> tensors,
      BiFunction<Job, InnerProduct, Supplier<T>> steps) {
    Matching.requireSameSpaces("A", a.legs(), "B", b.legs());
    Matching.requireSamePrecision("A", a.type(), "B", b.type());
    return new Planned<>(
        plans,
        List.of(new Recipe.ForInnerProduct(a.legs(), tiling)),
        () -> {},
        tensors,
        (job, found) -> steps.apply(job, found.get(0)));
  }

  private <T> Planned<Value.Computed, T> planned(
      Call call, List<DeviceTensor> tensors, BiFunction<Job, Value.Computed, Supplier<T>> steps) {
    return new Planned<>(
        plans,
        List.of(call.recipe),
        call::checkSpaces,
        tensors,
        (job, found) -> steps.apply(job, found.get(0)));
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

  private static TensorSpace spaceOf(Value.Computed plan) {
    return new TensorSpace(plan.legs(), plan.size());
  }

  private static Call.Typed typed(SymmetricTensor tensor) {
    return new Call.Typed(tensor.space().legs, tensor.scalarType());
  }
}
