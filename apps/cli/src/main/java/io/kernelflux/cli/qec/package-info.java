/** The command {@code qec}. */
@NullMarked
package io.kernelflux.cli.qec;

import org.jspecify.annotations.NullMarked;
