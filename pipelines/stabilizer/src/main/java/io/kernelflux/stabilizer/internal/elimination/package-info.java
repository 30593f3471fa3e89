/**
 * Panel-blocked elimination: 64 columns in one pass over the tableau, with exactly the bits, phases
 * and row order of the column-by-column definition.
 *
 * <p>{@code Pass} declares the loop, and a {@code Sweep} makes it one form or another. Each phase
 * is a kernel file in this package's resources, which CUDA and OpenCL run, and a class of the same
 * name, which the JVM device runs. Three have another file, for an OpenCL CPU.
 */
@NullMarked
package io.kernelflux.stabilizer.internal.elimination;

import org.jspecify.annotations.NullMarked;
