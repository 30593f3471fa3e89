/** Reads and writes Pauli text. Not API. */
@NullMarked
package io.kernelflux.stabilizer.internal.text;

import org.jspecify.annotations.NullMarked;
