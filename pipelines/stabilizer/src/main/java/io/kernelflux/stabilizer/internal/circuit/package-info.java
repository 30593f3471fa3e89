/** Circuits as lists of instructions, and as Stim's text. */
@NullMarked
package io.kernelflux.stabilizer.internal.circuit;

import org.jspecify.annotations.NullMarked;
