package io.kernelflux.internal.jvm;

import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.spi.Memory;
import java.util.Arrays;

/** A Java array as device memory. */
final class JvmMemory implements Memory {
  private final Object array;

  JvmMemory(Object array) {
    this.array = array;
  }

  @Override
  public Object handle() {
    return array;
  }

  void write(long offset, HostRange source) {
    // An upload's copy may have become the memory itself.
    if (source.array() != array || source.from() != offset) {
      System.arraycopy(source.array(), source.from(), array, (int) offset, source.length());
    }
  }

  void read(long offset, HostRange target) {
    System.arraycopy(array, (int) offset, target.array(), target.from(), target.length());
  }

  void copyTo(long offset, JvmMemory target, long targetOffset, long length) {
    System.arraycopy(array, (int) offset, target.array, (int) targetOffset, (int) length);
  }

  void fill(long offset, long length, long bits) {
    int from = (int) offset;
    int to = (int) (offset + length);
    if (array instanceof byte[] bytes) {
      Arrays.fill(bytes, from, to, (byte) bits);
    } else if (array instanceof short[] shorts) {
      Arrays.fill(shorts, from, to, (short) bits);
    } else if (array instanceof int[] ints) {
      Arrays.fill(ints, from, to, (int) bits);
    } else if (array instanceof long[] longs) {
      Arrays.fill(longs, from, to, bits);
    } else if (array instanceof float[] floats) {
      Arrays.fill(floats, from, to, Float.intBitsToFloat((int) bits));
    } else {
      Arrays.fill((double[]) array, from, to, Double.longBitsToDouble(bits));
    }
  }

  /** The garbage collector frees it. */
  @Override
  public void free() {}
}
