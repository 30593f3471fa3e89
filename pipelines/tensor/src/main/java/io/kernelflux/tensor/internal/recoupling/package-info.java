/** The coefficients with which rearranging legs mixes fusion trees. */
@NullMarked
package io.kernelflux.tensor.internal.recoupling;

import org.jspecify.annotations.NullMarked;
