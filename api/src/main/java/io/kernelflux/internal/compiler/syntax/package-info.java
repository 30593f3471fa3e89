/** Kernel source as tokens that know their place. */
@NullMarked
package io.kernelflux.internal.compiler.syntax;

import org.jspecify.annotations.NullMarked;
