package io.kernelflux.internal.jvm;

import io.kernelflux.internal.spi.LoopControl;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** What a compiled index kernel extends: the kernel language's functions, in Java. */
@SuppressWarnings("MemberName") // A prefix keeps our names apart from the kernel's.
public abstract class IndexFunction {
  private static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);

  /** Runs the indices from {@code from} up to {@code to}. */
  public abstract void kf_run(
      Object[] arguments, int from, int to, int iteration, int @Nullable [] control);

  public static void kf_stop(int @Nullable [] control, int iteration) {
    if (control != null) {
      LoopControl.stop(control, iteration);
    }
  }

  public static double sqrt(double x) {
    return Math.sqrt(x);
  }

  public static float sqrt(float x) {
    return (float) Math.sqrt(x);
  }

  public static double exp(double x) {
    return Math.exp(x);
  }

  public static float exp(float x) {
    return (float) Math.exp(x);
  }

  public static double log(double x) {
    return Math.log(x);
  }

  public static float log(float x) {
    return (float) Math.log(x);
  }

  public static double sin(double x) {
    return Math.sin(x);
  }

  public static float sin(float x) {
    return (float) Math.sin(x);
  }

  public static double cos(double x) {
    return Math.cos(x);
  }

  public static float cos(float x) {
    return (float) Math.cos(x);
  }

  public static double pow(double x, double y) {
    return Math.pow(x, y);
  }

  public static float pow(float x, float y) {
    return (float) Math.pow(x, y);
  }

  public static double floor(double x) {
    return Math.floor(x);
  }

  public static float floor(float x) {
    return (float) Math.floor(x);
  }

  public static double fabs(double x) {
    return Math.abs(x);
  }

  public static float fabs(float x) {
    return Math.abs(x);
  }

  public static double fma(double x, double y, double z) {
    return Math.fma(x, y, z);
  }

  public static float fma(float x, float y, float z) {
    return Math.fma(x, y, z);
  }

  public static int min(int x, int y) {
    return Math.min(x, y);
  }

  public static long min(long x, long y) {
    return Math.min(x, y);
  }

  public static float min(float x, float y) {
    return Math.min(x, y);
  }

  public static double min(double x, double y) {
    return Math.min(x, y);
  }

  public static int max(int x, int y) {
    return Math.max(x, y);
  }

  public static long max(long x, long y) {
    return Math.max(x, y);
  }

  public static float max(float x, float y) {
    return Math.max(x, y);
  }

  public static double max(double x, double y) {
    return Math.max(x, y);
  }

  // Java would otherwise take the float version for an integer.
  public static double sqrt(long x) {
    return Math.sqrt((double) x);
  }

  public static double exp(long x) {
    return Math.exp((double) x);
  }

  public static double log(long x) {
    return Math.log((double) x);
  }

  public static double sin(long x) {
    return Math.sin((double) x);
  }

  public static double cos(long x) {
    return Math.cos((double) x);
  }

  public static double pow(long x, long y) {
    return Math.pow((double) x, (double) y);
  }

  public static int popcount(int v) {
    return Integer.bitCount(v);
  }

  public static int popcount(long v) {
    return Long.bitCount(v);
  }

  public static int ctz(int v) {
    return Integer.numberOfTrailingZeros(v);
  }

  public static int ctz(long v) {
    return Long.numberOfTrailingZeros(v);
  }

  public static int ushr(int v, int by) {
    return v >>> by;
  }

  public static long ushr(long v, int by) {
    return v >>> by;
  }

  public static int atomicAdd(int[] x, int i, int v) {
    return (int) INTS.getAndAdd(x, i, v);
  }

  public static int atomicOr(int[] x, int i, int v) {
    return (int) INTS.getAndBitwiseOr(x, i, v);
  }

  public static int atomicXor(int[] x, int i, int v) {
    return (int) INTS.getAndBitwiseXor(x, i, v);
  }

  public static int atomicMin(int[] x, int i, int v) {
    int old = (int) INTS.getVolatile(x, i);
    while (v < old && !INTS.compareAndSet(x, i, old, v)) {
      old = (int) INTS.getVolatile(x, i);
    }
    return old;
  }

  public static int atomicMax(int[] x, int i, int v) {
    int old = (int) INTS.getVolatile(x, i);
    while (v > old && !INTS.compareAndSet(x, i, old, v)) {
      old = (int) INTS.getVolatile(x, i);
    }
    return old;
  }
}
