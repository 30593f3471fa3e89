/** The commands {@code mesh} and {@code dec}. */
@NullMarked
package io.kernelflux.cli.dec;

import org.jspecify.annotations.NullMarked;
