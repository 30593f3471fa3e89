/**
 * Puts a job's work on a driver's streams, and learns when it has finished. It knows nothing of
 * leases, or of where memory comes from.
 */
@NullMarked
package io.kernelflux.internal.stream;

import org.jspecify.annotations.NullMarked;
