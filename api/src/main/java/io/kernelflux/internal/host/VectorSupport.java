package io.kernelflux.internal.host;

import java.lang.reflect.Field;
import reactor.util.Loggers;

/** Looks for the Vector API. */
public final class VectorSupport {
  private VectorSupport() {}

  /** How many longs a vector has: 2, 4 or 8. Without fast vectors it is 1, and logs the remedy. */
  public static int words() {
    Class<?> longVector;
    try {
      longVector = Class.forName("jdk.incubator.vector.LongVector");
    } catch (ClassNotFoundException absent) {
      return plainLoops("start Java with --add-modules jdk.incubator.vector");
    }
    // Only the optimizing compiler makes vectors fast; without it they are far slower than loops.
    String mode = System.getProperty("java.vm.info", "");
    if (mode.contains("interpreted") || mode.contains("emulated-client")) {
      return plainLoops("leave the optimizing compiler on");
    }
    try {
      Field preferred = longVector.getField("SPECIES_PREFERRED");
      int length = (Integer) preferred.getType().getMethod("length").invoke(preferred.get(null));
      return Math.min(Integer.highestOneBit(length), 8);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The Vector API has changed.", e);
    }
  }

  private static int plainLoops(String remedy) {
    Loggers.getLogger(VectorSupport.class).debug("Using plain loops. For vectors, {}.", remedy);
    return 1;
  }
}
