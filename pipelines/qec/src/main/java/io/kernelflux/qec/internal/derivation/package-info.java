/** Derives a circuit's detector error model, by walking the circuit backwards. */
@NullMarked
package io.kernelflux.qec.internal.derivation;

import org.jspecify.annotations.NullMarked;
