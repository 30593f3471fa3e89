package io.kernelflux.stabilizer.internal.elimination;

import reactor.util.Loggers;

/** Looks for the Vector API once. */
final class TileMathChoice {
  static final TileMath CHOSEN = choose();

  private TileMathChoice() {}

  private static TileMath choose() {
    try {
      Class.forName("jdk.incubator.vector.LongVector");
    } catch (ClassNotFoundException absent) {
      return plain("start Java with --add-modules jdk.incubator.vector");
    }
    // Only the optimizing compiler makes vectors fast; without it they are far slower than loops.
    String mode = System.getProperty("java.vm.info", "");
    if (mode.contains("interpreted") || mode.contains("emulated-client")) {
      return plain("leave the optimizing compiler on");
    }
    return VectorTileMath.hasVectorUnit() ? new VectorTileMath() : plain("use a CPU that has them");
  }

  private static TileMath plain(String remedy) {
    Loggers.getLogger(TileMath.class).debug("Using plain loops. For vectors, {}.", remedy);
    return new PlainTileMath();
  }
}
