/** Spaces, fusion trees, and where their elements lie in the flat data. */
@NullMarked
package io.kernelflux.tensor.internal.layout;

import org.jspecify.annotations.NullMarked;
