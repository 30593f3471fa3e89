/** Draws PNG pictures with {@code java.base} alone, so they need no display and no system fonts. */
@NullMarked
package io.kernelflux.files.internal.picture;

import org.jspecify.annotations.NullMarked;
