/** Loops of index kernels, each written once for every device and strategy. */
@NullMarked
package io.kernelflux.examples;

import org.jspecify.annotations.NullMarked;
