package io.kernelflux.internal.reduce;

import io.kernelflux.DeviceInfo;
import io.kernelflux.ElementType;

/**
 * How a kernel walks a buffer.
 *
 * @param strided whether neighbouring indices read neighbouring elements, which a GPU turns into
 *     one access, or each reads a range of its own, which suits a CPU's cache
 * @param position the type of a subscript: Java allows only int, but a native buffer can be longer
 */
record Layout(boolean strided, ElementType<?> position) {
  static Layout of(DeviceInfo.Type device) {
    return switch (device) {
      case JVM -> new Layout(false, ElementType.INT);
      case CPU -> new Layout(false, ElementType.LONG);
      case GPU -> new Layout(true, ElementType.LONG);
    };
  }
}
