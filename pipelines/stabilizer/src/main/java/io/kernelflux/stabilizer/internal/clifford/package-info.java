/** Clifford operators on the host: their products, their circuits, and random ones. */
@NullMarked
package io.kernelflux.stabilizer.internal.clifford;

import org.jspecify.annotations.NullMarked;
