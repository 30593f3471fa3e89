/** Quantum error correction, from a noisy circuit to a logical error rate. */
@NullMarked
package io.kernelflux.qec;

import org.jspecify.annotations.NullMarked;
