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

  private static boolean lacks(String remedy) {
    Loggers.getLogger(VectorSupport.class).debug("Using plain loops. For vectors, {}.", remedy);
    return false;
  }
}
