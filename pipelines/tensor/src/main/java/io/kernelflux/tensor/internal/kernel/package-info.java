/** The kernels, and the tables that they follow. */
@NullMarked
package io.kernelflux.tensor.internal.kernel;

import org.jspecify.annotations.NullMarked;
