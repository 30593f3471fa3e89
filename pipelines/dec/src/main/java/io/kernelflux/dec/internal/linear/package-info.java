/** Linear systems on the host: their assembly, their classification and their multigrid. */
@NullMarked
package io.kernelflux.dec.internal.linear;

import org.jspecify.annotations.NullMarked;
