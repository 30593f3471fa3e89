/** Kernels, launches and loops as descriptions, apart from any device. */
@NullMarked
package io.kernelflux.internal.kernel;

import org.jspecify.annotations.NullMarked;
