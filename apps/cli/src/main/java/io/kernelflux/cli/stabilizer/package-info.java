/** The commands {@code canonicalize} and {@code stabilizer}. */
@NullMarked
package io.kernelflux.cli.stabilizer;

import org.jspecify.annotations.NullMarked;
