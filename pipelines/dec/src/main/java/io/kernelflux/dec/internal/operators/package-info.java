/** The linear operators of the calculus, as rows of neighbours and weights. */
@NullMarked
package io.kernelflux.dec.internal.operators;

import org.jspecify.annotations.NullMarked;
