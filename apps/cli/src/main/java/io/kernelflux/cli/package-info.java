/**
 * The {@code kernelflux} command: a thin layer over the library's public calls.
 *
 * <p>Commands block on each step. An interrupt, which is what Ctrl-C becomes, cancels that step.
 */
@NullMarked
package io.kernelflux.cli;

import org.jspecify.annotations.NullMarked;
