/** The built-in fusion rules, and products of any. */
@NullMarked
package io.kernelflux.tensor.internal.symmetry;

import org.jspecify.annotations.NullMarked;
