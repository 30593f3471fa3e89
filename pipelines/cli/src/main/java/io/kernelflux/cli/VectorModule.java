package io.kernelflux.cli;

import io.kernelflux.DeviceInfo;
import io.kernelflux.stabilizer.Tableau;
import reactor.util.Loggers;

/**
 * Loads the Vector API into the running JVM. The library looks for it once, at its first
 * canonicalization.
 *
 * <p>{@code --add-modules} would print a warning at every start. It would also slow small jobs,
 * since vector code is far slower than plain loops until it has been compiled.
 */
final class VectorModule {
  /** The side of the dense state on which one thread wins back the time that compiling takes. */
  private static final double BREAK_EVEN_QUBITS = 7_000;

  private VectorModule() {}

  /** Loads the module if this one job, in a fresh JVM, is long enough to gain from it. */
  static void loadIfItPays(Tableau tableau, DeviceInfo device) {
    double pivots = Math.min(tableau.rows(), 2.0 * tableau.qubits());
    double workPerThread = pivots * tableau.rows() * tableau.qubits() / device.processors();
    if (device.type() == DeviceInfo.Type.JVM && workPerThread > Math.pow(BREAK_EVEN_QUBITS, 3)) {
      load();
    }
  }

  /** Needs the export in this jar's manifest. Without it, the library keeps to plain loops. */
  static void load() {
    try {
      Class.forName("jdk.internal.module.Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, "jdk.incubator.vector");
    } catch (ReflectiveOperationException refused) {
      Loggers.getLogger(VectorModule.class).debug("The Vector API did not load.", refused);
    }
  }
}
