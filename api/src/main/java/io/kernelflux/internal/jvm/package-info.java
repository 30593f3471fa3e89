/** The embedded device: buffers are Java arrays, and groups run on a team of threads. */
@NullMarked
package io.kernelflux.internal.jvm;

import org.jspecify.annotations.NullMarked;
