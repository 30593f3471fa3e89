/** Not public API. */
@NullMarked
package io.kernelflux.qec.internal;

import org.jspecify.annotations.NullMarked;
