package io.kernelflux.tensor;

import java.util.List;

/** One step for {@link Tensors#run}: {@code target = beta * target + alpha * op(operands)}. */
public record Assignment(DeviceTensor target, TensorOp op, List<DeviceTensor> operands) {
  public Assignment {
    operands = List.copyOf(operands);
  }

  public static Assignment of(DeviceTensor target, TensorOp op, DeviceTensor... operands) {
    return new Assignment(target, op, List.of(operands));
  }
}
