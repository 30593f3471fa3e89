/** Relay-BP on a device: a model's tables, and the kernels' two shapes. */
@NullMarked
package io.kernelflux.qec.internal.relay;

import org.jspecify.annotations.NullMarked;
