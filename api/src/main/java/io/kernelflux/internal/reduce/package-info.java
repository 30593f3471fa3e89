/**
 * Reductions as passes of index kernels, each of which shrinks a buffer, until the host can finish.
 */
@NullMarked
package io.kernelflux.internal.reduce;

import org.jspecify.annotations.NullMarked;
