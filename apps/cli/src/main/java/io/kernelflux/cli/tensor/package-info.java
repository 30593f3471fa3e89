/** The command {@code tensor}. */
@NullMarked
package io.kernelflux.cli.tensor;

import org.jspecify.annotations.NullMarked;
