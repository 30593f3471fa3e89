/**
 * Panel-blocked elimination: 64 columns in one pass over the tableau, with exactly the bits, phases
 * and row order of the column-by-column definition.
 *
 * <p>{@code Pass} declares the loop, and a {@code Sweep} makes it one form or another. The kernels
 * are in this package's resources, where {@code layout.kernel} describes their buffers. Those that
 * find, build and apply the pivots have a wide and a serial shape. The others serve as both. A
 * small tableau skips the loop, and goes to {@code Batch} alone.
 */
@NullMarked
package io.kernelflux.stabilizer.internal.elimination;

import org.jspecify.annotations.NullMarked;
