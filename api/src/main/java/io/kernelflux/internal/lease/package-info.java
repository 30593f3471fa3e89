/** Who may read and write what, and in which order. */
@NullMarked
package io.kernelflux.internal.lease;

import org.jspecify.annotations.NullMarked;
