package io.kernelflux.cli.stabilizer;

import io.kernelflux.DeviceInfo;
import io.kernelflux.cli.common.VectorModule;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Tableau;

/**
 * What suits one tableau in a JVM that has just started. Until the JIT has done its work, more
 * threads only compete with it, and vector code is far slower than plain loops.
 */
final class ColdStart {
  /** The work that wins back the time for compiling: a dense state of about 7,500 qubits. */
  private static final double BREAK_EVEN_CORE_SECONDS = 0.2;

  private ColdStart() {}

  static int usefulThreads(Tableau tableau) {
    double seconds =
        CanonicalOptions.defaults().demandOf(tableau.rows(), tableau.qubits()).coreSeconds();
    return (int) Math.max(1, Math.ceil(seconds / BREAK_EVEN_CORE_SECONDS));
  }

  /** Vectors pay once more threads would. */
  static boolean paysForVectors(Tableau tableau, int threads) {
    return usefulThreads(tableau) > threads;
  }

  /** Loads the Vector API if this one job, in a fresh JVM, is long enough to gain from it. */
  static void loadVectorsIfTheyPay(Tableau tableau, DeviceInfo device) {
    if (device.type() == DeviceInfo.Type.JVM && paysForVectors(tableau, device.processors())) {
      VectorModule.load();
    }
  }
}
