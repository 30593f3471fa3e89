package io.kernelflux.internal.jvm;

import io.kernelflux.internal.spi.Program;

/** A launch on the JVM device. */
interface JvmBinding extends Program.Binding {
  /** Cuts it into parts, by what is known of the kernel's speed by now. */
  Split split();
}
