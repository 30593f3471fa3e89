/** Meshes and discrete exterior calculus. */
@NullMarked
package io.kernelflux.dec;

import org.jspecify.annotations.NullMarked;
