/** Checks operations against spaces, and turns them into tables for the kernels. */
@NullMarked
package io.kernelflux.tensor.internal.plan;

import org.jspecify.annotations.NullMarked;
