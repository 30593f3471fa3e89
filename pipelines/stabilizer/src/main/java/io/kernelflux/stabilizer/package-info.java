/**
 * Stabilizer tableaux and their canonical forms. Start at {@link
 * io.kernelflux.stabilizer.Stabilizers}.
 */
@NullMarked
package io.kernelflux.stabilizer;

import org.jspecify.annotations.NullMarked;
