/** Compiles a circuit to layers, and runs them on a transposed copy of a tableau. */
@NullMarked
package io.kernelflux.stabilizer.internal.simulation;

import org.jspecify.annotations.NullMarked;
