/** Symmetric tensors. */
@NullMarked
package io.kernelflux.tensor;

import org.jspecify.annotations.NullMarked;
