/** Fusion, and the kernels and tables that it generates. */
@NullMarked
package io.kernelflux.dec.internal.compile;

import org.jspecify.annotations.NullMarked;
