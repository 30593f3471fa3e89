package io.kernelflux.internal.reduce;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceInfo;
import io.kernelflux.ElementType;
import io.kernelflux.Job;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Adds a reduction's steps to a job: passes while the buffer is long, and then a read. */
public final class Reducer {
  /** The host finishes this many elements sooner than another launch would. */
  private static final int HOST_LENGTH = 1024;

  private final Job job;
  private final DeviceInfo.Type device;

  Reducer(Job job, DeviceInfo.Type device) {
    this.job = job;
    this.device = device;
  }

  public static Reducer on(Job job) {
    return new Reducer(job, job.device().info().type());
  }

  public Supplier<Number> sum(DeviceBuffer<?> x) {
    return isReal(x) ? realSum(x) : asLong(integerSum(x));
  }

  public <A> Supplier<Number> dot(DeviceBuffer<A> x, DeviceBuffer<A> y) {
    if (x.length() != y.length()) {
      throw new IllegalArgumentException(
          "A dot product needs buffers of one length, but these have %d and %d elements."
              .formatted(x.length(), y.length()));
    }
    if (isReal(x)) {
      return realSum(launch(Pass.REAL_DOT, x.type(), x, y).get(0));
    }
    return asLong(sumOfDigits(x.type() == ElementType.LONG ? Pass.LONG_DOT : Pass.INT_DOT, x, y));
  }

  public Supplier<Number> min(DeviceBuffer<?> x) {
    return extreme(Pass.MIN, x);
  }

  public Supplier<Number> max(DeviceBuffer<?> x) {
    return extreme(Pass.MAX, x);
  }

  private Supplier<Number> extreme(Pass pass, DeviceBuffer<?> x) {
    if (x.length() == 0) {
      throw new IllegalArgumentException(
          "An empty buffer has no " + (pass == Pass.MIN ? "minimum." : "maximum."));
    }
    if (x.length() > HOST_LENGTH) {
      return extreme(pass, launch(pass, x.type(), x).get(0));
    }
    Supplier<?> values = read(x);
    return () -> pass == Pass.MIN ? HostArrays.min(values.get()) : HostArrays.max(values.get());
  }

  private Supplier<Number> realSum(DeviceBuffer<?> x) {
    if (x.length() > HOST_LENGTH) {
      return realSum(launch(Pass.REAL_SUM, x.type(), x, x).get(0));
    }
    Supplier<?> values = read(x);
    return () -> HostArrays.realSum(values.get());
  }

  private Supplier<BigInteger> integerSum(DeviceBuffer<?> x) {
    if (x.length() > HOST_LENGTH) {
      return sumOfDigits(Pass.INTEGER_SUM, x, x);
    }
    Supplier<?> values = read(x);
    return () -> HostArrays.integerSum(values.get());
  }

  /** A sum would wrap in a kernel, so each digit is summed apart and the host carries. */
  private Supplier<BigInteger> sumOfDigits(Pass pass, DeviceBuffer<?>... operands) {
    List<Supplier<BigInteger>> digits =
        launch(pass, ElementType.LONG, operands).stream().map(this::integerSum).toList();
    return () -> {
      BigInteger total = BigInteger.ZERO;
      for (int place = 0; place < digits.size(); place++) {
        total = total.add(digits.get(place).get().shiftLeft(place * pass.digitBits));
      }
      return total;
    };
  }

  /** Returns the pass's outputs, each with an element for each share of the operands. */
  private List<DeviceBuffer<?>> launch(
      Pass pass, ElementType<?> outputType, DeviceBuffer<?>... operands) {
    long length = operands[0].length();
    long shares = (length + Pass.SHARE - 1) / Pass.SHARE;
    List<DeviceBuffer<?>> outputs =
        Stream.<DeviceBuffer<?>>generate(() -> job.scratchUninitialized(outputType, shares))
            .limit(pass.outputs)
            .toList();
    List<Object> arguments = new ArrayList<>(List.of(length));
    arguments.addAll(List.of(operands));
    arguments.addAll(outputs);
    job.launch(pass.kernel(operands[0].type(), device).over(shares).with(arguments.toArray()));
    return outputs;
  }

  private Supplier<?> read(DeviceBuffer<?> x) {
    return job.read(x, 0, (int) x.length());
  }

  private static boolean isReal(DeviceBuffer<?> x) {
    return x.type() == ElementType.FLOAT || x.type() == ElementType.DOUBLE;
  }

  private static Supplier<Number> asLong(Supplier<BigInteger> exact) {
    return () -> {
      BigInteger total = exact.get();
      if (total.bitLength() >= Long.SIZE) {
        throw new ArithmeticException("The result, " + total + ", does not fit in a long.");
      }
      return total.longValue();
    };
  }
}
