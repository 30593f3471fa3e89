package io.kernelflux.cli.common;

import reactor.util.Loggers;

/**
 * Loads the Vector API into the running JVM. Each kind of kernel looks for it once, at its first
 * use.
 *
 * <p>{@code --add-modules} would print a warning at every start. It would also slow small jobs,
 * since vector code is far slower than plain loops until it has been compiled.
 */
public final class VectorModule {
  private VectorModule() {}

  /** Needs the export in this jar's manifest. Without it, the library keeps to plain loops. */
  public static void load() {
    try {
      Class.forName("jdk.internal.module.Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, "jdk.incubator.vector");
    } catch (ReflectiveOperationException refused) {
      Loggers.getLogger(VectorModule.class).debug("The Vector API did not load.", refused);
    }
  }
}
