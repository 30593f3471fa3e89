/** Lays out the pictures of tableaux and the line plots. */
@NullMarked
package io.kernelflux.stabilizer.internal.picture;

import org.jspecify.annotations.NullMarked;
