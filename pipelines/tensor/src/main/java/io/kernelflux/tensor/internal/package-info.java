/** What the tensor pipeline's parts share. */
@NullMarked
package io.kernelflux.tensor.internal;

import org.jspecify.annotations.NullMarked;
