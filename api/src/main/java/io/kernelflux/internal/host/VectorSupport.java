package io.kernelflux.internal.host;

import reactor.util.Loggers;

/** Looks for the Vector API. */
public final class VectorSupport {
  private VectorSupport() {}

  /** Whether the API is present and will be compiled to vector code. If not, it logs the remedy. */
  public static boolean isCompiled() {
    try {
      Class.forName("jdk.incubator.vector.LongVector");
    } catch (ClassNotFoundException absent) {
      return lacks("start Java with --add-modules jdk.incubator.vector");
    }
    // Only the optimizing compiler makes vectors fast; without it they are far slower than loops.
    String mode = System.getProperty("java.vm.info", "");
    if (mode.contains("interpreted") || mode.contains("emulated-client")) {
      return lacks("leave the optimizing compiler on");
    }
    return true;
  }

  /** How many longs a vector has: 2, 4 or 8, or 1 if there are no fast vectors. */
  public static int words() {
    try {
      if (!isCompiled()) {
        return 1;
      }
      Object species =
          Class.forName("jdk.incubator.vector.LongVector").getField("SPECIES_PREFERRED").get(null);
      int length =
          (Integer)
              Class.forName("jdk.incubator.vector.VectorSpecies")
                  .getMethod("length")
                  .invoke(species);
      return Math.min(Integer.highestOneBit(length), 8);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The Vector API has changed.", e);
    }
  }

  private static boolean lacks(String remedy) {
    Loggers.getLogger(VectorSupport.class).debug("Using plain loops. For vectors, {}.", remedy);
    return false;
  }
}
