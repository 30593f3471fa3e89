/** Compiled kernels on disk, so that a later process need not compile them again. */
@NullMarked
package io.kernelflux.internal.cache;

import org.jspecify.annotations.NullMarked;
