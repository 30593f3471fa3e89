/** The text of expressions. */
@NullMarked
package io.kernelflux.dec.internal.syntax;

import org.jspecify.annotations.NullMarked;
