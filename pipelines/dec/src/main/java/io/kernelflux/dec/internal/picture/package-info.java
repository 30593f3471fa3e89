/** Draws fields on meshes, in software. */
@NullMarked
package io.kernelflux.dec.internal.picture;

import org.jspecify.annotations.NullMarked;
