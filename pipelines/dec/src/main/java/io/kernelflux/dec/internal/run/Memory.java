package io.kernelflux.dec.internal.run;

import static io.kernelflux.ElementType.DOUBLE;
import static io.kernelflux.ElementType.FLOAT;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.ElementType;
import io.kernelflux.Job;
import java.util.function.Supplier;

/**
 * Makes buffers in a job, and moves doubles to and from those of either precision. Arrays are not
 * copied, so they must never change, as a field's do not.
 *
 * @param lasting whether the buffers start as zeros and outlive the job, or are its scratch and
 *     must be written before they are read
 */
public record Memory(Job job, ElementType<?> real, boolean lasting) {
  public DeviceBuffer<?> reals(int length) {
    return buffer(real, length);
  }

  public DeviceBuffer<?> upload(double[] values) {
    if (lasting) {
      return real == DOUBLE
          ? job.uploadWithoutCopy(DOUBLE, values)
          : job.uploadWithoutCopy(FLOAT, rounded(values));
    }
    DeviceBuffer<?> buffer = reals(values.length);
    write(job, buffer, values);
    return buffer;
  }

  DeviceBuffer<double[]> doubles(int length) {
    return buffer(DOUBLE, length);
  }

  <A> DeviceBuffer<A> buffer(ElementType<A> type, int length) {
    return lasting ? job.allocate(type, length) : job.scratchUninitialized(type, length);
  }

  public static void write(Job job, DeviceBuffer<?> buffer, double[] values) {
    if (buffer.type() == DOUBLE) {
      job.writeWithoutCopy(as(DOUBLE, buffer), 0, values);
    } else {
      job.writeWithoutCopy(as(FLOAT, buffer), 0, rounded(values));
    }
  }

  public static Supplier<double[]> read(Job job, DeviceBuffer<?> buffer) {
    int length = (int) buffer.length();
    if (buffer.type() == DOUBLE) {
      return job.read(as(DOUBLE, buffer), 0, length);
    }
    Supplier<float[]> singles = job.read(as(FLOAT, buffer), 0, length);
    return () -> widened(singles.get());
  }

  public static <A> void copy(Job job, DeviceBuffer<A> source, DeviceBuffer<?> target) {
    job.copy(source, 0, as(source.type(), target), 0, source.length());
  }

  @SuppressWarnings("unchecked") // The element type stands for the array type.
  private static <A> DeviceBuffer<A> as(ElementType<A> type, DeviceBuffer<?> buffer) {
    if (buffer.type() != type) {
      throw new IllegalArgumentException("Expected a buffer of " + type + ", not " + buffer + ".");
    }
    return (DeviceBuffer<A>) buffer;
  }

  private static float[] rounded(double[] values) {
    float[] singles = new float[values.length];
    for (int i = 0; i < values.length; i++) {
      singles[i] = (float) values[i];
    }
    return singles;
  }

  private static double[] widened(float[] singles) {
    double[] values = new double[singles.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = singles[i];
    }
    return values;
  }
}
