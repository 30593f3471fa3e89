/** The command {@code run}. */
@NullMarked
package io.kernelflux.cli.script;

import org.jspecify.annotations.NullMarked;
