package io.kernelflux.cli;

import io.kernelflux.DeviceInfo;
import io.kernelflux.stabilizer.Tableau;
import reactor.util.Loggers;

/**
 * Loads the Vector API into the running JVM. Each kind of kernel looks for it once, at its first
 * use.
 *
 * <p>{@code --add-modules} would print a warning at every start. It would also slow small jobs,
 * since vector code is far slower than plain loops until it has been compiled.
 */
final class VectorModule {
  private VectorModule() {}

  /** Loads the module if this one job, in a fresh JVM, is long enough to gain from it. */
  static void loadIfItPays(Tableau tableau, DeviceInfo device) {
    if (device.type() == DeviceInfo.Type.JVM
        && ColdStart.paysForVectors(tableau, device.processors())) {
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
