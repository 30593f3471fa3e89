/** Slow and plain definitions, and inputs that are hard for the fast methods. */
@NullMarked
package io.kernelflux.reference;

import org.jspecify.annotations.NullMarked;
