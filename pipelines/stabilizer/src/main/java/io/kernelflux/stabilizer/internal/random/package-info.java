/** Makes random stabilizer states. Not API. */
@NullMarked
package io.kernelflux.stabilizer.internal.random;

import org.jspecify.annotations.NullMarked;
