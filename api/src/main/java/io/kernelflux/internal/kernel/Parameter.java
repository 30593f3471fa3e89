package io.kernelflux.internal.kernel;

import io.kernelflux.ConstantArray;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.ElementType;
import io.kernelflux.internal.compiler.front.Signature.Access;

/** One parameter of a kernel. */
public record Parameter(String name, ElementType<?> type, Access access) {
  /** The argument as the kernel takes it: scalars are widened where no value is lost. */
  Object accept(Object argument, String kernel) {
    if (access != Access.SCALAR) {
      if (argument instanceof ConstantArray<?> constant
          && constant.type() == type
          && access == Access.IN) {
        return Definitions.of(constant);
      }
      if (argument instanceof DeviceBuffer<?> buffer && buffer.type() == type) {
        return buffer;
      }
    } else if (argument instanceof Integer value && type != ElementType.FLOAT) {
      return widen(value);
    } else if (argument instanceof Float value && type == ElementType.DOUBLE) {
      return value.doubleValue();
    } else if ((argument instanceof Long && type == ElementType.LONG)
        || (argument instanceof Float && type == ElementType.FLOAT)
        || (argument instanceof Double && type == ElementType.DOUBLE)) {
      return argument;
    }
    throw new IllegalArgumentException(
        "Kernel "
            + kernel
            + " declares \""
            + this
            + "\", but was given "
            + describe(argument)
            + ".");
  }

  private Object widen(Integer value) {
    if (type == ElementType.LONG) {
      return value.longValue();
    }
    return type == ElementType.DOUBLE ? (Object) value.doubleValue() : value;
  }

  private static String describe(Object argument) {
    return argument instanceof DeviceBuffer<?> || argument instanceof ConstantArray<?>
        ? argument.toString()
        : "a value of type " + argument.getClass().getSimpleName();
  }

  @Override
  public String toString() {
    return (access == Access.SCALAR ? type : access + "(" + type + ")") + " " + name;
  }
}
