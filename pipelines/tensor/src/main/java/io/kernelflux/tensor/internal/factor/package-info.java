/** Factorizes a tensor block by block, on the host. */
@NullMarked
package io.kernelflux.tensor.internal.factor;

import org.jspecify.annotations.NullMarked;
