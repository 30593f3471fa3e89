/** Compiles a circuit to operations on rows of Pauli frames, and runs them on a device. */
@NullMarked
package io.kernelflux.qec.internal.frames;

import org.jspecify.annotations.NullMarked;
