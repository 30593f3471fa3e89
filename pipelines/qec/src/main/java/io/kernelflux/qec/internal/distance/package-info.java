/** The search for a code's light logical operators. */
@NullMarked
package io.kernelflux.qec.internal.distance;

import org.jspecify.annotations.NullMarked;
