package io.kernelflux.tensor;

import io.kernelflux.Job;
import io.kernelflux.tensor.internal.kernel.DeviceData;
import io.kernelflux.tensor.internal.kernel.Tiling;
import io.kernelflux.tensor.internal.kernel.Update;
import io.kernelflux.tensor.internal.layout.Legs;
import io.kernelflux.tensor.internal.plan.Matching;
import io.kernelflux.tensor.internal.plan.Recipe;
import io.kernelflux.tensor.internal.plan.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operation with the spaces and scalar types that it meets, on the host or on a device. */
final class Call {
  /** A tensor without its data. */
  record Typed(Legs legs, ScalarType type) {}

  final Recipe.ForOperation recipe;
  private final TensorOp op;
  private final List<ScalarType> types = new ArrayList<>(2);
  private final @Nullable Typed destination;

  Call(TensorOp op, List<Typed> operands, @Nullable Typed destination, Tiling tiling) {
    this.op = op;
    this.destination = destination;
    List<Legs> spaces = new ArrayList<>(2);
    for (Typed operand : operands) {
      spaces.add(operand.legs());
      types.add(operand.type());
    }
    recipe = new Recipe.ForOperation(op.operation, spaces, tiling);
    for (int i = 1; i < types.size(); i++) {
      Matching.requireSamePrecision("A", types.get(0), i == 1 ? "B" : "tensor " + i, types.get(i));
    }
    if (destination != null) {
      Matching.requireSamePrecision("the source", types.get(0), "dst", destination.type());
    } else if (op.beta().re() != 0 || op.beta().im() != 0) {
      throw new IllegalArgumentException(
          "\"beta\" is not 0, but there is no dst for it to scale. Give one, or make it 0.");
    }
  }

  /** Refuses what can be refused without a plan, so that none is built in vain. */
  void checkSpaces() {
    requireDestinationFits(recipe.result());
  }

  /** The scalar type to write, once the destination is known to suit the plan. */
  ScalarType resultType(Value.Computed plan) {
    ScalarType type = op.hasComplexFactor() ? plan.type(types).toComplex() : plan.type(types);
    if (destination == null) {
      return type;
    }
    requireDestinationFits(plan.legs());
    Matching.requireRoomForImaginaryPart(type, destination.type());
    return destination.type();
  }

  void record(Job job, Value.Computed plan, List<DeviceData> operands, DeviceData target) {
    plan.record(job, operands, new Update(target, op.alpha(), op.beta()));
  }

  private void requireDestinationFits(Legs result) {
    if (destination != null) {
      Matching.requireSameSpaces("the result", result, "dst", destination.legs());
    }
  }
}
