/** Keeps devices' spans, and writes them as Chrome trace events. */
@NullMarked
package io.kernelflux.internal.timeline;

import org.jspecify.annotations.NullMarked;
