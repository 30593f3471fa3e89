package io.kernelflux.internal.jvm;

import io.kernelflux.internal.spi.Program;
import java.util.function.IntConsumer;

/** A launch on the JVM device, in parts that different threads may run at once. */
interface JvmBinding extends Program.Binding {
  int parts();

  /** Begins one launch, and returns what runs each of its parts. */
  IntConsumer start(int iteration);
}
