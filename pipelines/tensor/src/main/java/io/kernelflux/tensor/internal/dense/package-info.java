/** Products and factorizations of plain matrices on the host, by OpenBLAS and its LAPACK. */
@NullMarked
package io.kernelflux.tensor.internal.dense;

import org.jspecify.annotations.NullMarked;
