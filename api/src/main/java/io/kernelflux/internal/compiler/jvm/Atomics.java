package io.kernelflux.internal.compiler.jvm;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * The atomic functions on Java arrays. Each returns the old value. Reals are compared as bits.
 * {@code atomicBound} serves as both {@code atomicMin} and {@code atomicMax}.
 */
public final class Atomics {
  private static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);
  private static final VarHandle LONGS = MethodHandles.arrayElementVarHandle(long[].class);
  private static final VarHandle FLOATS = MethodHandles.arrayElementVarHandle(float[].class);
  private static final VarHandle DOUBLES = MethodHandles.arrayElementVarHandle(double[].class);

  private Atomics() {}

  public static int atomicAdd(int[] x, int i, int v) {
    return (int) INTS.getAndAdd(x, i, v);
  }

  public static int atomicAnd(int[] x, int i, int v) {
    return (int) INTS.getAndBitwiseAnd(x, i, v);
  }

  public static int atomicOr(int[] x, int i, int v) {
    return (int) INTS.getAndBitwiseOr(x, i, v);
  }

  public static int atomicXor(int[] x, int i, int v) {
    return (int) INTS.getAndBitwiseXor(x, i, v);
  }

  public static int atomicCas(int[] x, int i, int expected, int v) {
    return (int) INTS.compareAndExchange(x, i, expected, v);
  }

  public static int atomicBound(int[] x, int i, int v, boolean isMin) {
    int old;
    do {
      old = (int) INTS.getVolatile(x, i);
    } while (!INTS.weakCompareAndSet(x, i, old, isMin ? Math.min(old, v) : Math.max(old, v)));
    return old;
  }

  public static long atomicAdd(long[] x, int i, long v) {
    return (long) LONGS.getAndAdd(x, i, v);
  }

  public static long atomicAnd(long[] x, int i, long v) {
    return (long) LONGS.getAndBitwiseAnd(x, i, v);
  }

  public static long atomicOr(long[] x, int i, long v) {
    return (long) LONGS.getAndBitwiseOr(x, i, v);
  }

  public static long atomicXor(long[] x, int i, long v) {
    return (long) LONGS.getAndBitwiseXor(x, i, v);
  }

  public static long atomicCas(long[] x, int i, long expected, long v) {
    return (long) LONGS.compareAndExchange(x, i, expected, v);
  }

  public static long atomicBound(long[] x, int i, long v, boolean isMin) {
    long old;
    do {
      old = (long) LONGS.getVolatile(x, i);
    } while (!LONGS.weakCompareAndSet(x, i, old, isMin ? Math.min(old, v) : Math.max(old, v)));
    return old;
  }

  public static float atomicAdd(float[] x, int i, float v) {
    return (float) FLOATS.getAndAdd(x, i, v);
  }

  public static float atomicCas(float[] x, int i, float expected, float v) {
    return (float) FLOATS.compareAndExchange(x, i, expected, v);
  }

  public static float atomicBound(float[] x, int i, float v, boolean isMin) {
    float old;
    do {
      old = (float) FLOATS.getVolatile(x, i);
    } while (!FLOATS.weakCompareAndSet(x, i, old, isMin ? Math.min(old, v) : Math.max(old, v)));
    return old;
  }

  public static double atomicAdd(double[] x, int i, double v) {
    return (double) DOUBLES.getAndAdd(x, i, v);
  }

  public static double atomicCas(double[] x, int i, double expected, double v) {
    return (double) DOUBLES.compareAndExchange(x, i, expected, v);
  }

  public static double atomicBound(double[] x, int i, double v, boolean isMin) {
    double old;
    do {
      old = (double) DOUBLES.getVolatile(x, i);
    } while (!DOUBLES.weakCompareAndSet(x, i, old, isMin ? Math.min(old, v) : Math.max(old, v)));
    return old;
  }
}
