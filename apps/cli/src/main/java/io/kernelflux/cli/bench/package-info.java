/** The command {@code bench}. */
@NullMarked
package io.kernelflux.cli.bench;

import org.jspecify.annotations.NullMarked;
