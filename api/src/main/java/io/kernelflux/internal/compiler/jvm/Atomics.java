package io.kernelflux.internal.compiler.jvm;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * What kernels' atomic functions use: a handle for each type of array, and {@code atomicBound} for
 * {@code atomicMin} and {@code atomicMax}, which a handle lacks. Reals are compared as bits.
 */
public final class Atomics {
  public static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);
  public static final VarHandle LONGS = MethodHandles.arrayElementVarHandle(long[].class);
  public static final VarHandle FLOATS = MethodHandles.arrayElementVarHandle(float[].class);
  public static final VarHandle DOUBLES = MethodHandles.arrayElementVarHandle(double[].class);

  private Atomics() {}

  public static int atomicBound(int[] x, int i, int v, boolean isMin) {
    int old;
    do {
      old = (int) INTS.getVolatile(x, i);
    } while (!INTS.weakCompareAndSet(x, i, old, isMin ? Math.min(old, v) : Math.max(old, v)));
    return old;
  }

  public static long atomicBound(long[] x, int i, long v, boolean isMin) {
    long old;
    do {
      old = (long) LONGS.getVolatile(x, i);
    } while (!LONGS.weakCompareAndSet(x, i, old, isMin ? Math.min(old, v) : Math.max(old, v)));
    return old;
  }

  public static float atomicBound(float[] x, int i, float v, boolean isMin) {
    float old;
    do {
      old = (float) FLOATS.getVolatile(x, i);
    } while (!FLOATS.weakCompareAndSet(x, i, old, isMin ? Math.min(old, v) : Math.max(old, v)));
    return old;
  }

  public static double atomicBound(double[] x, int i, double v, boolean isMin) {
    double old;
    do {
      old = (double) DOUBLES.getVolatile(x, i);
    } while (!DOUBLES.weakCompareAndSet(x, i, old, isMin ? Math.min(old, v) : Math.max(old, v)));
    return old;
  }
}
