/** Expressions, checked and lowered to linear maps and arithmetic. */
@NullMarked
package io.kernelflux.dec.internal.graph;

import org.jspecify.annotations.NullMarked;
