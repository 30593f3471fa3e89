/** The kernels, their Java twins, and the tables that both read. */
@NullMarked
package io.kernelflux.tensor.internal.kernel;

import org.jspecify.annotations.NullMarked;
