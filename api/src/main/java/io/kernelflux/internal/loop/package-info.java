/**
 * Runs a loop on a stream, by one of the strategies. It knows nothing of leases, or of where memory
 * comes from.
 */
@NullMarked
package io.kernelflux.internal.loop;

import org.jspecify.annotations.NullMarked;
