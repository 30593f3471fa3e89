package io.kernelflux.internal.host;

import io.kernelflux.DeviceMemoryException;
import io.kernelflux.ElementType;
import java.lang.reflect.Array;

/** Copies a caller's array, so that the caller may go on to change it. */
public final class Snapshot {
  private Snapshot() {}

  /**
   * The copy.
   *
   * @param alternative the call that would take the array without a copy, for the error
   */
  public static <A> A of(ElementType<A> type, A values, String alternative) {
    int length = Array.getLength(values);
    try {
      A copy = type.newArray(length);
      System.arraycopy(values, 0, copy, 0, length);
      return copy;
    } catch (OutOfMemoryError e) {
      throw new DeviceMemoryException(
          "The Java heap has no room for a copy of %,d %ss. Raise its limit with -Xmx, or use %s."
              .formatted(length, type, alternative),
          e);
    }
  }
}
