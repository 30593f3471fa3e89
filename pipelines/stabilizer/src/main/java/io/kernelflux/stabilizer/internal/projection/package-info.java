/** Projection on a Pauli, and the overlap of two states. */
@NullMarked
package io.kernelflux.stabilizer.internal.projection;

import org.jspecify.annotations.NullMarked;
