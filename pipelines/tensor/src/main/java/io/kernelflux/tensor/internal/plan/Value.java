package io.kernelflux.tensor.internal.plan;

import io.kernelflux.Job;
import io.kernelflux.tensor.ScalarType;
import io.kernelflux.tensor.internal.kernel.DeviceData;
import io.kernelflux.tensor.internal.kernel.Step;
import io.kernelflux.tensor.internal.kernel.Update;
import io.kernelflux.tensor.internal.layout.Legs;
import java.util.ArrayList;
import java.util.List;

/** A tensor in a plan: an operand, or what one launch makes of other values. */
public sealed interface Value {
  Legs legs();

  /** Its scalar type, given those of the operands, which have one precision. */
  ScalarType type(List<ScalarType> operands);

  /** Its data, in scratch memory unless it is an operand. */
  DeviceData materialize(Job job, List<DeviceData> operands);

  /** The memory of the tables behind it. */
  long bytes();

  /** The operand at this index. */
  record Operand(Legs legs, int index) implements Value {
    @Override
    public ScalarType type(List<ScalarType> operands) {
      return operands.get(index);
    }

    @Override
    public DeviceData materialize(Job job, List<DeviceData> operands) {
      return operands.get(index);
    }

    @Override
    public long bytes() {
      return legs.bytes();
    }
  }

  /** A tensor of {@code size} elements that a step computes. */
  record Computed(Legs legs, int size, Step step, List<Value> inputs) implements Value {
    /** Adds the launches that compute this value to a job. The last one makes the update. */
    public void record(Job job, List<DeviceData> operands, Update update) {
      List<DeviceData> data = new ArrayList<>(inputs.size());
      for (Value input : inputs) {
        data.add(input.materialize(job, operands));
      }
      step.record(job, data, update);
    }

    @Override
    public ScalarType type(List<ScalarType> operands) {
      ScalarType type = inputs.get(0).type(operands);
      boolean complex = step.isComplex();
      for (Value input : inputs) {
        complex |= input.type(operands).isComplex();
      }
      return complex ? type.toComplex() : type;
    }

    @Override
    public DeviceData materialize(Job job, List<DeviceData> operands) {
      ScalarType type = type(operands.stream().map(DeviceData::type).toList());
      DeviceData scratch = DeviceData.scratch(job, type, size);
      record(job, operands, Update.overwriting(scratch));
      return scratch;
    }

    @Override
    public long bytes() {
      return 300 + legs.bytes() + step.bytes() + inputs.stream().mapToLong(Value::bytes).sum();
    }
  }
}
