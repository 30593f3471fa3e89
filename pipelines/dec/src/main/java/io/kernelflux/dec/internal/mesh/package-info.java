/** The oriented complex and its geometry, in primitive arrays that are shared and never changed. */
@NullMarked
package io.kernelflux.dec.internal.mesh;

import org.jspecify.annotations.NullMarked;
