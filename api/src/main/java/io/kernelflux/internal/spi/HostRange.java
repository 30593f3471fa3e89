package io.kernelflux.internal.spi;

import io.kernelflux.ElementType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Some consecutive elements of a Java array of this type. */
public record HostRange(ElementType<?> type, Object array, int from, int length) {
  public long bytes() {
    return (long) length * type.bytes();
  }

  /** The part that starts {@code skipped} elements in, with at most {@code most} elements. */
  public HostRange chunk(int skipped, int most) {
    return new HostRange(type, array, from + skipped, Math.min(most, length - skipped));
  }

  /** Copies the elements to the start of {@code staging}, in the machine's byte order. */
  public void copyTo(ByteBuffer staging) {
    ByteBuffer bytes = whole(staging);
    if (array instanceof byte[] narrow) {
      bytes.put(narrow, from, length);
    } else if (array instanceof short[] shorts) {
      bytes.asShortBuffer().put(shorts, from, length);
    } else if (array instanceof int[] ints) {
      bytes.asIntBuffer().put(ints, from, length);
    } else if (array instanceof long[] longs) {
      bytes.asLongBuffer().put(longs, from, length);
    } else if (array instanceof float[] floats) {
      bytes.asFloatBuffer().put(floats, from, length);
    } else {
      bytes.asDoubleBuffer().put((double[]) array, from, length);
    }
  }

  /** Overwrites the elements with those at the start of {@code staging}. */
  public void copyFrom(ByteBuffer staging) {
    ByteBuffer bytes = whole(staging);
    if (array instanceof byte[] narrow) {
      bytes.get(narrow, from, length);
    } else if (array instanceof short[] shorts) {
      bytes.asShortBuffer().get(shorts, from, length);
    } else if (array instanceof int[] ints) {
      bytes.asIntBuffer().get(ints, from, length);
    } else if (array instanceof long[] longs) {
      bytes.asLongBuffer().get(longs, from, length);
    } else if (array instanceof float[] floats) {
      bytes.asFloatBuffer().get(floats, from, length);
    } else {
      bytes.asDoubleBuffer().get((double[]) array, from, length);
    }
  }

  private static ByteBuffer whole(ByteBuffer staging) {
    return staging.duplicate().clear().order(ByteOrder.nativeOrder());
  }
}
