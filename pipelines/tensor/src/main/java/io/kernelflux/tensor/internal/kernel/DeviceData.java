package io.kernelflux.tensor.internal.kernel;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.ElementType;
import io.kernelflux.Job;
import io.kernelflux.tensor.ScalarType;
import io.kernelflux.tensor.internal.Numbers;
import io.kernelflux.tensor.internal.Sizes;
import java.util.function.Supplier;

/**
 * {@link Numbers} in a device's memory, and the steps that move them. The host's numbers never
 * change, so none of the steps copies them first.
 */
public record DeviceData(DeviceBuffer<?> buffer, ScalarType type) {
  /** Zeros that outlive the job. */
  public static DeviceData zeros(Job job, ScalarType type, int elements) {
    return new DeviceData(job.allocate(real(type), Sizes.numbers(elements, type)), type);
  }

  /** Undefined contents that outlive the job, for a {@link Step} to overwrite. */
  public static DeviceData allocate(Job job, ScalarType type, int elements) {
    return new DeviceData(
        job.allocateUninitialized(real(type), Sizes.numbers(elements, type)), type);
  }

  /** Undefined contents that end with the job. */
  public static DeviceData scratch(Job job, ScalarType type, int elements) {
    return new DeviceData(
        job.scratchUninitialized(real(type), Sizes.numbers(elements, type)), type);
  }

  /** A copy that outlives the job. */
  public static DeviceData upload(Job job, Numbers host) {
    return new DeviceData(
        host.array() instanceof float[] floats
            ? job.uploadWithoutCopy(ElementType.FLOAT, floats)
            : job.uploadWithoutCopy(ElementType.DOUBLE, (double[]) host.array()),
        host.type());
  }

  /** A copy that ends with the job. */
  public static DeviceData scratchCopy(Job job, Numbers host) {
    DeviceData copy = scratch(job, host.type(), host.elements());
    copy.write(job, host);
    return copy;
  }

  /** The numbers must be of this type. */
  @SuppressWarnings("unchecked") // Equal scalar types have equal array types.
  public void write(Job job, Numbers host) {
    job.writeWithoutCopy((DeviceBuffer<Object>) buffer, 0, host.array());
  }

  public Supplier<Numbers> read(Job job) {
    Supplier<?> array = job.read(buffer, 0, Sizes.numbersOnHeap(elements(), type));
    return () -> new Numbers(type, array.get());
  }

  static ElementType<?> real(ScalarType type) {
    return type.isSinglePrecision() ? ElementType.FLOAT : ElementType.DOUBLE;
  }

  int parts() {
    return Sizes.parts(type);
  }

  int elements() {
    return (int) buffer.length() / parts();
  }
}
