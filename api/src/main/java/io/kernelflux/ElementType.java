package io.kernelflux;

import java.util.function.IntFunction;

/**
 * The type of a buffer's elements.
 *
 * @param <A> the Java array that holds such elements on the host
 */
public final class ElementType<A> {
  public static final ElementType<byte[]> BYTE = new ElementType<>("byte", 1, byte[]::new);
  public static final ElementType<short[]> SHORT = new ElementType<>("short", 2, short[]::new);
  public static final ElementType<int[]> INT = new ElementType<>("int", 4, int[]::new);
  public static final ElementType<long[]> LONG = new ElementType<>("long", 8, long[]::new);
  public static final ElementType<float[]> FLOAT = new ElementType<>("float", 4, float[]::new);
  public static final ElementType<double[]> DOUBLE = new ElementType<>("double", 8, double[]::new);

  private final String name;
  private final int bytes;
  private final IntFunction<A> arrays;

  private ElementType(String name, int bytes, IntFunction<A> arrays) {
    this.name = name;
    this.bytes = bytes;
    this.arrays = arrays;
  }

  /** The size of one element. */
  public int bytes() {
    return bytes;
  }

  /** A host array of zeros. */
  public A newArray(int length) {
    return arrays.apply(length);
  }

  /** The type's name in Java and in kernels. */
  @Override
  public String toString() {
    return name;
  }
}
